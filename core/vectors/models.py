"""Finding a language model on this machine, or fetching it."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sensedrift.core.errors import SensedriftError
from sensedrift.core.vectors.architecture import Architecture, read_architecture

MARKS = ("<t>", "</t>")
WEIGHT_FILES = "model*.safetensors"
ADAPTATION_FILE = "adaptation.json"

_DEFAULTS = {"en": "google-bert/bert-base-uncased", "de": "google-bert/bert-base-german-cased"}
_MULTILINGUAL = "FacebookAI/xlm-roberta-base"
_DEFAULT_NAMES = (*_DEFAULTS.values(), _MULTILINGUAL)
# The first models on the hub had no owner, and papers still cite them so.
_OWNERS = {
    "bert-": "google-bert",
    "roberta-": "FacebookAI",
    "xlm-roberta-": "FacebookAI",
    "distilbert-": "distilbert",
    "distilroberta-": "distilbert",
    "camembert-": "almanach",
}
_VOCABULARIES = ("tokenizer.json", "vocab.txt", "vocab.json", "sentencepiece.bpe.model")
_TOKENIZER_FILES = (
    *_VOCABULARIES,
    "merges.txt",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
)
_PATIENCE_SECONDS = 10
_LONGEST_WAIT_SECONDS = 24 * 3600


@dataclass(frozen=True, slots=True)
class Model:
    """A model on disk. `revision` is the hub's commit, or a digest of a folder's files."""

    name: str
    folder: Path
    revision: str
    layers: int
    marks_target: bool

    @property
    def architecture(self) -> Architecture:
        return read_architecture(self.folder / "config.json", self.name)

    @property
    def adapted(self) -> bool:
        """Whether `sensedrift adapt` made it."""
        return (self.folder / ADAPTATION_FILE).is_file()


def default_model(language: str) -> str:
    return _DEFAULTS.get(language.lower().replace("_", "-").split("-")[0], _MULTILINGUAL)


def locate(name: str | Path) -> Model:
    """A folder, or a name on the Hugging Face hub. Only a model not yet here needs the network."""
    folder, name = Path(name).expanduser(), str(name)
    if folder.is_dir():
        folder = folder.resolve()
        return _describe(str(folder), folder, None)
    if folder.is_absolute() or name.startswith((".", "~")) or name.count("/") > 1:
        raise SensedriftError(
            f"There is no model folder at {name}.",
            "Name the folder that holds config.json, or a model on the Hugging Face hub.",
        )
    owner = next((owner for start, owner in _OWNERS.items() if name.startswith(start)), None)
    full_name = f"{owner}/{name}" if owner and "/" not in name else name
    short_name = full_name.partition("/")[2] if full_name in _DEFAULT_NAMES else name
    folder = _cached(full_name) or _cached(short_name) or _download(full_name)
    return _describe(full_name, folder, folder.name)


def here(model: Model) -> Model:
    """The same model on this machine, which may be a worker with a cache of its own."""
    found = model if model.folder.is_dir() else locate(model.name)
    if found.revision != model.revision:
        raise SensedriftError(
            f"A worker has another revision of {model.name} than the run.",
            "Give all machines the same HF_HOME, or name a model folder that they share.",
        )
    return found


def _describe(name: str, folder: Path, revision: str | None) -> Model:
    if not (folder / "config.json").is_file():
        raise SensedriftError(
            f"{folder} holds no model: it has no config.json.",
            "Name a folder written by transformers' save_pretrained or by `sensedrift adapt`.",
        )
    architecture = read_architecture(folder / "config.json", name)
    if not any(folder.glob(WEIGHT_FILES)):
        raise SensedriftError(
            f"The model {name} has no model.safetensors. Pickled weights (pytorch_model.bin) "
            "are never loaded, since they can run code.",
            "If you trust the model, load it once with transformers, save it and its tokenizer "
            "with save_pretrained(FOLDER), and name that folder.",
        )
    if not _has_vocabulary(folder):
        raise SensedriftError(
            f"The model {name} has no tokenizer.json or vocabulary file.",
            "Save its tokenizer into the same folder with save_pretrained.",
        )
    return Model(name, folder, revision or _digest(folder), architecture.layers, _has_marks(folder))


def _has_vocabulary(folder: Path) -> bool:
    return any((folder / file).is_file() for file in _VOCABULARIES)


def _has_marks(folder: Path) -> bool:
    files = [folder / "tokenizer.json", folder / "added_tokens.json"]
    contents = [file.read_bytes() for file in files if file.is_file()]
    return any(all(f'"{mark}"'.encode() in content for mark in MARKS) for content in contents)


def _digest(folder: Path) -> str:
    files = [folder / name for name in ("config.json", *_TOKENIZER_FILES)]
    files = [file for file in [*files, *sorted(folder.glob(WEIGHT_FILES))] if file.is_file()]
    digests = (_file_digest(file, file.stat().st_size, file.stat().st_mtime_ns) for file in files)
    return hashlib.sha1(b"".join(digests)).hexdigest()


@cache
def _file_digest(file: Path, size: int, changed: int) -> bytes:
    """`size` and `changed` only tell the cache when to read the file again."""
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()


def _cached(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    try:
        config = try_to_load_from_cache(name, "config.json")
    except ValueError as error:
        raise _unknown(name) from error
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    return folder if any(folder.glob(WEIGHT_FILES)) and _has_vocabulary(folder) else None


def _download(name: str) -> Path:
    import huggingface_hub as hub
    from huggingface_hub.errors import HfHubHTTPError

    hub.logging.set_verbosity_error()
    # Behind a mirror, people set these to years, which overflows the wait for a connection.
    for setting in "HF_HUB_ETAG_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT":
        setattr(hub.constants, setting, min(getattr(hub.constants, setting), _LONGEST_WAIT_SECONDS))
    try:
        # One request without retries, so that a machine with no network hears of it at once.
        hub.get_hf_file_metadata(hub.hf_hub_url(name, "config.json"), timeout=_PATIENCE_SECONDS)
        read_architecture(Path(hub.hf_hub_download(name, "config.json")), name)
        patterns = ["config.json", WEIGHT_FILES, "model.safetensors.index.json", *_TOKENIZER_FILES]
        return Path(hub.snapshot_download(name, allow_patterns=patterns))
    except SensedriftError:
        raise
    except Exception as error:  # The hub's HTTP library, and so its errors, vary by version.
        if isinstance(error, HfHubHTTPError) and error.response.status_code in (401, 403, 404):
            raise _unknown(name) from error
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise SensedriftError(
            f"The model {name} is not on this machine and could not be downloaded ({cause}).",
            "Check the network and the free disk space, or copy the model here and give its "
            "folder with --model.",
        ) from error


def _unknown(name: str) -> SensedriftError:
    return SensedriftError(
        f"'{name}' is neither a folder nor a model that the Hugging Face hub lets you download.",
        "Check the spelling; for a private model, set HF_TOKEN.",
    )

"""What an import will read, in which language, and in which shards."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from sensedrift.core.corpus.formats.options import Options
from sensedrift.core.corpus.formats.recognition import is_metadata, stated_language
from sensedrift.core.corpus.metadata import Catalogue, read_metadata
from sensedrift.core.corpus.reading import BATCH_CHARACTERS, File
from sensedrift.core.errors import SensedriftError
from sensedrift.core.files.sources import Source
from sensedrift.core.seeds import stable_hash

_SEMEVAL = ("corpus1", "corpus2")
_PROBED_FILES = 8
_SMALLEST_SHARD_BYTES = 2_000_000  # below it, starting a worker takes longer than the work
_GZIP_RATIO = 4


@dataclass(frozen=True)
class Plan:
    files: list[File]
    languages: list[str]
    """Those that the files state, the commonest first."""
    tables: list[str]
    """The metadata tables, as messages name them."""
    unmatched: list[str]
    """Names in those tables that fit no file."""
    passed_over: list[str]


def plan(sources: Sequence[Source], metadata: Sequence[Source], options: Options) -> Plan:
    tables = [*(s for s in sources if _lists_files(s, options)), *metadata]
    labels = {table.label for table in tables}
    texts = list({s.label: s for s in sources if s.label not in labels}.values())
    beside = _beside_semeval([text.name for text in texts])
    texts = [text for text in texts if text.name not in beside]
    if not texts:
        raise SensedriftError(
            "There are no texts to import there.",
            "Name files, folders or zip archives. A table needs a column of text (--text-column).",
        )
    catalogue = Catalogue(read_metadata(table, options) for table in tables)
    files, groupings = [], _groupings([text.name for text in texts])
    sizes = Counter(groupings)
    reading = replace(options, encoding=None, format=None)  # The store has these for each file.
    for source, grouping in zip(texts, groupings, strict=True):
        listed = catalogue.about(source.name)
        state = (source.size, source.path.stat().st_mtime_ns, listed, reading)
        whole_era = sizes[grouping] == 1 or grouping in _SEMEVAL
        files.append(File(source, listed, grouping, whole_era, stable_hash(*state)))
    probing = replace(options, language="und")
    probed = files[:: max(1, len(files) // _PROBED_FILES)]
    stated = Counter(f.listed.language or stated_language(f.source, probing) for f in probed)
    languages = [code for code, _ in stated.most_common() if code]
    unmatched = catalogue.unmatched(text.name for text in texts)
    return Plan(files, languages, sorted(labels), unmatched, sorted(map(str, beside)))


def _beside_semeval(names: Sequence[PurePosixPath]) -> set[PurePosixPath]:
    """SemEval-2020's folders have each corpus as tokens and as lemmas, and the task's answers."""
    inside = (name for name in names if any(corpus in name.parts for corpus in _SEMEVAL))
    folders = {folder for name in inside for folder in name.parents}
    corpora = {folder for folder in folders if folder.name in _SEMEVAL}
    unwanted = {corpus / "lemma" for corpus in corpora if corpus / "token" in folders}
    unwanted |= {corpus.parent / name for corpus in corpora for name in ("targets.txt", "truth")}
    return {name for name in names if unwanted and unwanted & {name, *name.parents}}


def _lists_files(source: Source, options: Options) -> bool:
    try:
        return is_metadata(source, options)
    except SensedriftError:  # reported when the file's turn comes
        return False


def _groupings(names: Sequence[PurePosixPath]) -> list[str]:
    """For each file, the file or folder by which it differs from the others."""
    levels = zip(*(name.parts for name in names), strict=False)
    depth = next((i for i, parts in enumerate(levels) if len(set(parts)) > 1), -1)

    def grouping(name: PurePosixPath) -> str:
        stems = [part.removesuffix(name.suffix) for part in name.parts]
        semeval = [stem for stem in stems if stem in _SEMEVAL]
        return (semeval or [stems[depth]])[-1]

    return [grouping(name) for name in names]


def weight(file: File) -> int:
    """Roughly its bytes once unpacked."""
    return file.source.size * (_GZIP_RATIO if file.source.label.lower().endswith(".gz") else 1)


def shards(files: Sequence[File]) -> Iterator[list[File]]:
    """Runs of files, each about one segment, or less if that would leave a core idle."""
    share = sum(map(weight, files)) // (os.cpu_count() or 1)
    most = min(BATCH_CHARACTERS * 0.9, max(_SMALLEST_SHARD_BYTES, share / 2))
    shard: list[File] = []
    size = 0
    for file in files:
        shard.append(file)
        size += weight(file)
        if size >= most:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard

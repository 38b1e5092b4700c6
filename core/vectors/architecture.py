"""The encoders that we can run, and what their checkpoints call things."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from sensedrift.core.errors import SensedriftError

_ROBERTA_LIKE = ("roberta", "xlm-roberta", "camembert")
_FAMILIES = ("bert", "distilbert", *_ROBERTA_LIKE)
_ACTIVATIONS = {
    "gelu": "gelu",
    "gelu_new": "gelu_tanh",
    "gelu_pytorch_tanh": "gelu_tanh",
    "relu": "relu",
}

# Applied in order, these turn every family's tensor names into one short set.
_RENAMINGS = (
    (r"^(bert|roberta|distilbert)\.", ""),
    (r"\.gamma$", ".weight"),
    (r"\.beta$", ".bias"),
    (r"^embeddings\.(word|position|token_type)_embeddings", r"\1"),
    (r"^embeddings\.LayerNorm", "input_norm"),
    (r"^(encoder|transformer)\.layer\.", ""),
    (r"attention\.(self\.query|q_lin)", "query"),
    (r"attention\.(self\.key|k_lin)", "key"),
    (r"attention\.(self\.value|v_lin)", "value"),
    (r"attention\.(output\.dense|out_lin)", "mix"),
    (r"attention\.output\.LayerNorm|sa_layer_norm", "mix_norm"),
    (r"intermediate\.dense|ffn\.lin1", "up"),
    (r"output\.dense|ffn\.lin2", "down"),
    (r"output\.LayerNorm|output_layer_norm", "down_norm"),
    (r"^(cls\.predictions\.transform\.dense|lm_head\.dense|vocab_transform)", "head"),
    (r"^(cls\.predictions\.transform\.LayerNorm|(lm_head\.|vocab_)layer_norm)", "head_norm"),
    (r"^(cls\.predictions|lm_head)(\.decoder)?|^vocab_projector", "decoder"),
)


@dataclass(frozen=True, slots=True)
class Architecture:
    """A BERT-shaped encoder: absolute positions, and a layer norm after each residual."""

    layers: int
    width: int
    heads: int
    activation: str
    epsilon: float
    first_position: int
    longest: int


def read_architecture(config_file: Path, name: str) -> Architecture:
    """Refuses every model that would not give the same vectors here as in transformers."""
    try:
        config = json.loads(config_file.read_bytes())
        family = config.get("model_type", "bert")
        activation = config.get("hidden_act") or config.get("activation", "gelu")
        positions = config.get("position_embedding_type", "absolute")
        if family not in _FAMILIES or config.get("is_decoder"):
            raise _unsupported(name, f"is of the type '{family}'")
        if activation not in _ACTIVATIONS or positions != "absolute":
            raise _unsupported(name, f"has {activation} units and {positions} positions")
        if config.get("quantization_config"):
            raise _unsupported(name, "has quantised weights")
        first_position = config.get("pad_token_id", 1) + 1 if family in _ROBERTA_LIKE else 0
        return Architecture(
            layers=config.get("n_layers") or config["num_hidden_layers"],
            width=config.get("dim") or config["hidden_size"],
            heads=config.get("n_heads") or config["num_attention_heads"],
            activation=_ACTIVATIONS[activation],
            epsilon=config.get("layer_norm_eps", 1e-12),
            first_position=first_position,
            longest=config["max_position_embeddings"] - first_position,
        )
    except (OSError, ValueError, KeyError, AttributeError, TypeError) as error:
        raise damaged(config_file, error) from error


def short_name(tensor: str) -> str:
    for pattern, replacement in _RENAMINGS:
        tensor = re.sub(pattern, replacement, tensor)
    return tensor


def damaged(path: Path, cause: object) -> SensedriftError:
    return SensedriftError(
        f"The model at {path} is damaged or incomplete ({cause}).",
        "Copy the model again; one that was downloaded is fetched anew once you delete its "
        "'models--…' folder.",
    )


def _unsupported(name: str, reason: str) -> SensedriftError:
    return SensedriftError(
        f"The model {name} {reason}, which sensedrift cannot run.",
        f"Choose a masked language model of one of these types: {', '.join(_FAMILIES)}.",
    )

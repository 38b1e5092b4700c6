"""From a span of text to the word pieces that a model reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np
from tokenizers import Encoding, Tokenizer

from sensedrift.core.arrays import ranges
from sensedrift.core.errors import SensedriftError
from sensedrift.core.span import Span
from sensedrift.core.vectors.architecture import damaged
from sensedrift.core.vectors.models import MARKS, Model
from sensedrift.core.vectors.spelling import fold_span
from sensedrift.core.vectors.views import View

# No window of pieces covers more text than this, so a huge context costs no more than a long one.
_CHARACTERS_PER_PIECE = 16
_SMALLEST_WINDOW = 8
_UNKNOWN = ("[UNK]", "<unk>")


@dataclass(frozen=True)
class Pieces:
    """The model's inputs, end to end in `ids`. Each pools `counts` pieces from its `firsts` on."""

    ids: np.ndarray
    lengths: np.ndarray
    firsts: np.ndarray
    counts: np.ndarray

    @property
    def starts(self) -> np.ndarray:
        return self.lengths.cumsum() - self.lengths

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, rows: np.ndarray | slice) -> "Pieces":
        ids = self.ids[ranges(self.starts[rows], self.lengths[rows])]
        return Pieces(ids, self.lengths[rows], self.firsts[rows], self.counts[rows])


@lru_cache(maxsize=2)
def load_tokenizer(model: Model) -> Tokenizer:
    file = model.folder / "tokenizer.json"
    try:
        tokenizer = Tokenizer.from_file(str(file)) if file.is_file() else _converted(model)
        tokenizer.encode("word")  # An empty vocabulary loads, and fails only here.
    except Exception as error:  # tokenizers raises nothing narrower
        raise damaged(model.folder, f"its tokenizer cannot be read: {error}") from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True  # "[MASK]" in a corpus is text like any other.
    return tokenizer


def unreadable(model: Model, words: Sequence[str]) -> list[str]:
    """Those of which the model has no piece, so that all their uses would look alike."""
    if not (foreign := [word for word in words if not word.isascii()]):
        return []
    encodings = load_tokenizer(model).encode_batch(foreign, add_special_tokens=False)
    return [w for w, e in zip(foreign, encodings, strict=True) if {*e.tokens} <= {*_UNKNOWN}]


def _converted(model: Model) -> Any:
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(model.folder, trust_remote_code=False).backend_tokenizer


class Cutter:
    """Cuts a window of pieces that always holds the target."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._longest = model.architecture.longest
        self._tokenizer = load_tokenizer(model)
        self._opening = self._special("[CLS]", "<s>")
        self._closing = self._special("[SEP]", "</s>")
        self._unknown = self._special(*_UNKNOWN)

    def cut(self, spans: Sequence[Span], view: View) -> Pieces:
        """On whole arrays, since a card embeds a sentence faster than Python can slice it."""
        window = max(_SMALLEST_WINDOW, min(view.window, self._longest))
        stand_in = self._special("[MASK]", "<mask>") if view.kind == "slot" else self._unknown
        marks = [self._special(mark) for mark in MARKS] if view.kind == "marked" else []
        ids, sizes, first, last = self._encode(spans, window)
        starts, own = sizes.cumsum() - sizes, (last > first) & (view.kind != "slot")
        room = window - 2 - len(marks)
        target = np.where(own, np.minimum(last - first, room), 1)
        spare = room - target
        left = np.minimum(first, np.maximum(spare // 2, spare - (sizes - last)))
        right = np.minimum(sizes - last, spare - left)

        # Each input is seven stretches of `source`, given by their starts and sizes.
        source = np.concatenate([ids, [self._opening, self._closing, stand_in, *marks]])
        added, marked = len(ids), len(marks) // 2
        stretches = [
            (added, 1),
            (starts + first - left, left),
            (added + 3, marked),
            (np.where(own, starts + first, added + 2), target),
            (added + 4, marked),
            (starts + last, right),
            (added + 1, 1),
        ]
        places, counts = (
            np.stack(np.broadcast_arrays(*c), 1) for c in zip(*stretches, strict=True)
        )
        lengths = counts.sum(1)
        pooled = (np.zeros_like(lengths), lengths) if marks else (1 + left, target)
        return Pieces(source[ranges(places.ravel(), counts.ravel())], lengths, *pooled)

    def _encode(self, spans: Sequence[Span], window: int) -> tuple[np.ndarray, ...]:
        """All pieces end to end; then each text's number of them, and its target's range."""
        spans = [fold_span(span, window * _CHARACTERS_PER_PIECE) for span in spans]
        encodings = self._tokenizer.encode_batch([s.text for s in spans], add_special_tokens=False)
        ids = np.fromiter(chain.from_iterable(encoding.ids for encoding in encodings), np.int64)
        covered = np.fromiter(chain.from_iterable(map(_covering, encodings, spans)), np.int64)
        return ids, np.fromiter(map(len, encodings), np.int64), covered[::2], covered[1::2]

    def _special(self, *spellings: str) -> int:
        for spelling in spellings:
            if (found := self._tokenizer.token_to_id(spelling)) is not None:
                return found
        raise SensedriftError(
            f"The model {self._model.name} has no {' or '.join(spellings)} token.",
            "Choose another model.",
        )


def _covering(encoding: Encoding, span: Span) -> tuple[int, int]:
    """The range of pieces that overlap the span; empty, but in its place, if none does."""
    count, first = len(encoding), encoding.char_to_token(span.start)
    if first is None:  # Listing all offsets would take longer than the rest of the cut.
        first = next((i for i, (_, end) in enumerate(encoding.offsets) if end > span.start), count)
    last = first
    while (place := encoding.token_to_chars(last)) and place[0] < span.end:
        last += 1
    return first, last

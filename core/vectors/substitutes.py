"""The words that a masked language model would put in a slot. Needs no torch."""

import numpy as np
import scipy

from sensedrift.core.vectors.models import Model
from sensedrift.core.vectors.pieces import load_tokenizer
from sensedrift.core.vectors.weights import Weights

_WORD_STARTS = ("▁", "Ġ")
_ROWS_AT_ONCE = 256


class Substitutes:
    """The model's masked-word head, over the whole words of its vocabulary.

    It takes slot vectors of the last layer, as `Encoder.embed` returns them. `words` is empty
    for a model that was saved without its head.
    """

    def __init__(self, model: Model) -> None:
        weights = Weights(model, "np")
        self.words: list[str] = []
        if "head.weight" not in weights:
            return
        ids, self.words = _whole_words(model)
        self._architecture = model.architecture
        self._dense, self._norm = weights.pair("head"), weights.pair("head_norm")
        decoder = weights["decoder.weight" if "decoder.weight" in weights else "word.weight"]
        self._decoder = decoder[ids].astype(np.float32, copy=False), weights["decoder.bias"][ids]

    def logits(self, slots: np.ndarray) -> np.ndarray:
        """One row for each slot, one column for each of `words`."""
        if not self.words:
            return np.empty((len(slots), 0), np.float32)
        x = slots.astype(np.float32) @ self._dense[0].T + self._dense[1]
        x = x * (1 + scipy.special.erf(x / 2**0.5)) / 2
        x = x - x.mean(1, keepdims=True)
        x = x / np.sqrt(x.var(1, keepdims=True) + self._architecture.epsilon)
        x = x * self._norm[0] + self._norm[1]
        logits = x @ self._decoder[0].T
        return np.add(logits, self._decoder[1], out=logits)

    def top(self, slots: np.ndarray, count: int = 10) -> list[list[str]]:
        """The likeliest words for each slot, best first."""
        count = min(count, len(self.words))
        if not count:
            return [[] for _ in slots]
        result: list[list[str]] = []
        for start in range(0, len(slots), _ROWS_AT_ONCE):
            for scores in self.logits(slots[start : start + _ROWS_AT_ONCE]):
                best = np.argpartition(scores, -count)[-count:]
                result.append([self.words[column] for column in best[np.argsort(-scores[best])]])
        return result


def _whole_words(model: Model) -> tuple[list[int], list[str]]:
    tokenizer = load_tokenizer(model)
    vocabulary = tokenizer.get_vocab(with_added_tokens=False)
    inside = getattr(tokenizer.model, "continuing_subword_prefix", None)
    ids = sorted(
        number
        for piece, number in vocabulary.items()
        if (not piece.startswith(inside) if inside else piece.startswith(_WORD_STARTS))
    )
    words = [word.strip() for word in tokenizer.decode_batch([[number] for number in ids])]
    kept = [row for row, word in enumerate(words) if len(word) > 1 and word.isalpha()]
    return [ids[row] for row in kept], [words[row] for row in kept]

"""The word pieces of single words, each worked out once."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from sensedrift.core.arrays import ranges
from sensedrift.core.vectors.models import Model
from sensedrift.core.vectors.pieces import load_tokenizer
from sensedrift.core.vectors.spelling import fold

_MOST_WORDS_KEPT = 1_000_000
_WORDS_A_LINE = 200


class _Numbers(dict[str, int]):
    """Gives each new word the next number."""

    def __missing__(self, word: str) -> int:
        self[word] = number = len(self)
        return number


class Lexicon:
    def __init__(self, model: Model) -> None:
        self._tokenizer = load_tokenizer(model)
        self.size: int = self._tokenizer.get_vocab_size()
        self._forget()

    def _forget(self) -> None:
        self._numbers = _Numbers()
        self._ids, self._starts, self._sizes = np.zeros((3, 0), np.int32)

    def pieces(self, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """The ids of all the words' pieces, and the bounds of each word's among them."""
        if len(self._numbers) > _MOST_WORDS_KEPT:
            self._forget()
        rows = np.fromiter(map(self._numbers.__getitem__, words), np.int64, len(words))
        self._learn(list(self._numbers)[len(self._sizes) :])
        sizes = self._sizes[rows]
        return self._ids[ranges(self._starts[rows], sizes)], np.append(0, sizes.cumsum())

    def _learn(self, words: Sequence[str]) -> None:
        # RoBERTa's pieces include the space before a word; other tokenizers ignore it.
        spaced = np.array([" " + fold(word) for word in words], object)
        letters = np.fromiter(map(str.isalpha, words), bool, len(words))
        order = np.argsort(~letters, kind="stable")
        found = [*self._in_lines(spaced[letters].tolist()), self._alone(spaced[~letters].tolist())]
        ids, sizes = (np.fromiter(chain(*column), np.int32) for column in zip(*found, strict=True))
        starts, back = len(self._ids) + sizes.cumsum() - sizes, order.argsort()
        self._ids = np.append(self._ids, ids)
        self._starts = np.append(self._starts, starts[back])
        self._sizes = np.append(self._sizes, sizes[back])

    def _in_lines(self, words: list[str]) -> Iterator[tuple[list[int], list[int]]]:
        """Twice as quick as `_alone`, and the same where the tokenizer cuts only at the spaces."""
        lines = [words[at : at + _WORDS_A_LINE] for at in range(0, len(words), _WORDS_A_LINE)]
        texts = ["".join(line) for line in lines]
        encodings = self._tokenizer.encode_batch(texts, add_special_tokens=False)
        for line, encoding in zip(lines, encodings, strict=True):
            sizes = np.bincount(np.array(encoding.word_ids, int)).tolist()
            yield (encoding.ids, sizes) if len(sizes) == len(line) else self._alone(line)

    def _alone(self, words: list[str]) -> tuple[list[int], list[int]]:
        """The words' pieces in a row, and how many each word has."""
        encodings = self._tokenizer.encode_batch_fast(words, add_special_tokens=False)
        return [piece for own in encodings for piece in own.ids], list(map(len, encodings))

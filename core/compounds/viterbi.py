"""HanTa's tagger, with a quicker search for a sentence's best tags.

HanTa tries each of its sixty tags after every path. A word allows one or two, so trying only
those gives the same tags in a third of the time.
"""

from collections.abc import Sequence
from functools import lru_cache

from HanTa.HanoverTagger import EMPTY, END, START, UNKNOWN, HanoverTagger

_BEAM, _MARGIN = 6, 1.0
"""As in HanTa, a path goes on if its log probability is within a margin of the sixth best."""
_WORDS_KEPT = 100_000

Paths = dict[tuple[int, int], tuple[float, tuple[int, ...]]]
"""By their last two tags: the log probability and the tags of the best path."""


class Tagger(HanoverTagger):
    def __init__(self, model: str) -> None:
        super().__init__(model)
        self._tags = [tag for tag in self.LP_trans_word[EMPTY, START] if tag != END]
        self.analyze_forward = lru_cache(_WORDS_KEPT)(super().analyze_forward)
        self._readings = lru_cache(_WORDS_KEPT)(self._read)

    def best_tags(self, words: Sequence[str]) -> list[str]:
        following = self.LP_trans_word
        paths: Paths = {(EMPTY, START): (0.0, ())}
        for rank, word in enumerate(words):
            readings = self._readings(word, rank > 0)
            longer: Paths = {}
            for state, (log, tags) in _likeliest(paths).items():
                for tag, fit in readings:
                    own = log + following[state][tag] + fit
                    if (end := (state[1], tag)) not in longer or own > longer[end][0]:
                        longer[end] = own, (*tags, tag)
            paths = longer
        best = max(paths, key=lambda state: paths[state][0] + following[state][END])
        return [self.int2tag[tag] for tag in paths[best][1]]

    def _read(self, word: str, case_matters: bool) -> list[tuple[int, float]]:
        """Its possible tags, each with the word's log probability. Any tag suits a stray sign."""
        fits = dict(self._tag_word(word, casesensitive=case_matters, conditional=True))
        if fits.keys() <= {UNKNOWN}:
            return [(tag, 0.0) for tag in self._tags]
        return [(tag, fits[tag]) for tag in self._tags if tag in fits]


def _likeliest(paths: Paths) -> Paths:
    if len(paths) < _BEAM:
        return paths
    least = sorted([log for log, _ in paths.values()])[-_BEAM] - _MARGIN
    return {state: path for state, path in paths.items() if path[0] >= least}

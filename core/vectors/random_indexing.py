"""Second-order random indexing (Jenkins, Miletić and Schulte im Walde, §4.1).

Spans and the corpus are lemmatised, with spaces between the lemmas.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np
import scipy

from sensedrift.core.seeds import rng
from sensedrift.core.span import Span
from sensedrift.core.vectors.lexicon import Lexicon
from sensedrift.core.vectors.models import Model
from sensedrift.core.vectors.stream import BREAK, Corpus, Stretch

DIMENSIONS = 1_000
WINDOW = 5
CONTEXTS_PER_CRITERION = 1_500
_SIGNS = np.repeat(np.array([1, -1], np.float32), 10)


@dataclass(frozen=True)
class Contexts:
    """The first-order context lemmas, and for each the mean of its windows in the corpus."""

    lemmas: Sequence[str]
    vectors: np.ndarray


class RandomIndex:
    """`base` has a row for each of the model's word pieces, with ten +1 and ten −1."""

    def __init__(self, model: Model, seed: int = 0) -> None:
        self._lexicon = Lexicon(model)
        self._dimensions = _dimensions(self._lexicon.size, rng(seed, "random indexing"))
        signs, bounds = np.tile(_SIGNS, self._lexicon.size), np.arange(self._lexicon.size + 1)
        self.base = scipy.sparse.csr_array(
            (signs, self._dimensions.flatten(), bounds * len(_SIGNS)),
            (self._lexicon.size, DIMENSIONS),
        )

    def fit(
        self,
        corpus: Corpus,
        targets: Iterable[Span],
        stop_words: Collection[str],
        per_criterion: int = CONTEXTS_PER_CRITERION,
    ) -> Contexts:
        """Reads the corpus twice: to choose the contexts of `targets`, then for their windows."""
        from sensedrift.core.vectors.windows import add_windows

        near = Counter(lemma for span in targets for lemma in window(span))
        counts, total = _count(corpus(), near)
        lemmas = _choose(near, counts, total, stop_words, per_criterion)
        rows = {lemma: row for row, lemma in enumerate(lemmas)}
        sums = np.zeros((len(lemmas), DIMENSIONS))
        for stretch in corpus():
            centres, pieces = _centres(stretch, rows), self._lexicon.pieces(stretch.words)
            add_windows(sums, stretch.ids, centres, pieces, self._dimensions, _SIGNS, WINDOW)
        occurrences = np.array([max(1, counts[lemma]) for lemma in lemmas])
        return Contexts(lemmas, (sums / occurrences[:, None]).astype(np.float32))

    def embed(self, spans: Sequence[Span], contexts: Contexts) -> np.ndarray:
        """The mean of each use's contexts; with none, the mean of its own pieces' base vectors."""
        columns = {lemma: column for column, lemma in enumerate(contexts.lemmas)}
        found = [[columns[lemma] for lemma in window(span) if lemma in columns] for span in spans]
        flat = np.array([column for row in found for column in row], np.int32)
        present = _incidence(flat, np.cumsum([0, *map(len, found)]), len(columns))
        vectors = _means(present) @ contexts.vectors
        bare = [row for row, columns_found in enumerate(found) if not columns_found]
        pieces = self._lexicon.pieces([spans[row].word for row in bare])
        own_pieces = _incidence(*pieces, self._lexicon.size)
        vectors[bare] = (_means(own_pieces) @ self.base).toarray()
        return vectors.astype(np.float32, copy=False)


def window(span: Span) -> list[str]:
    """Up to five lemmas on either side of the target."""
    left = span.text[: span.start].rsplit(maxsplit=WINDOW)[-WINDOW:]
    return left + span.text[span.end :].split(maxsplit=WINDOW)[:WINDOW]


def _dimensions(count: int, random: np.random.Generator) -> np.ndarray:
    """For each base vector, where it has its `_SIGNS`."""
    places = np.zeros((count, len(_SIGNS)), np.int32)
    redraw = np.arange(count)
    while len(redraw):  # until no row names a dimension twice
        places[redraw] = random.integers(DIMENSIONS, size=(len(redraw), len(_SIGNS)))
        redraw = redraw[(np.diff(np.sort(places[redraw])) == 0).any(1)]
    return places


def _count(corpus: Iterable[Stretch], wanted: Collection[str]) -> tuple[Counter[str], int]:
    """How often each wanted lemma occurs, and the size of the corpus."""
    counts: Counter[str] = Counter()
    total = 0
    for stretch in corpus:
        found = np.bincount(stretch.ids[stretch.ids != BREAK], minlength=len(stretch.words))
        total += int(found.sum())
        for word, count in zip(stretch.words, found.tolist(), strict=True):
            if word in wanted:
                counts[word] += count
    return counts, total


def _choose(
    near: Counter[str], counts: Counter[str], total: int, stop_words: Collection[str], each: int
) -> list[str]:
    """The lemmas most drawn to the targets by χ², then the most frequent of the others."""
    from nltk.metrics import BigramAssocMeasures

    lemmas = sorted(
        lemma for lemma in near if lemma.lower() not in stop_words and any(map(str.isalnum, lemma))
    )
    inside = np.array([near[lemma] for lemma in lemmas], float)
    # A token between two targets is in two windows, yet the table's cells cannot be negative.
    overall = np.maximum(inside, [counts[lemma] for lemma in lemmas])
    places = near.total()
    total = max(total, places + 1)
    chi_squared = BigramAssocMeasures.chi_sq(inside, (places, overall), total)
    drawn = np.flatnonzero(inside * total > places * overall)
    by_dependence = drawn[np.argsort(-chi_squared[drawn], kind="stable")[:each]]
    others = np.setdiff1d(np.arange(len(lemmas)), by_dependence)
    by_frequency = others[np.argsort(-inside[others], kind="stable")[:each]]
    return [lemmas[index] for index in (*by_dependence, *by_frequency)]


def _centres(stretch: Stretch, rows: Mapping[str, int]) -> tuple[np.ndarray, np.ndarray]:
    """The places of the context lemmas, row by row, and the bounds of each row's."""
    row_of = np.array([*map(rows.get, stretch.words, repeat(-1)), -1], np.int32)[stretch.ids]
    places = np.flatnonzero(row_of >= 0)
    by_row = scipy.sparse.csr_array(
        (np.ones(len(places), bool), (row_of[places], places)), (len(rows), len(row_of))
    )
    return by_row.indices, by_row.indptr


def _incidence(columns: np.ndarray, bounds: np.ndarray, width: int) -> "scipy.sparse.csr_array":
    ones = np.ones(len(columns), np.float32)
    return scipy.sparse.csr_array((ones, columns, bounds), (len(bounds) - 1, width))


def _means(incidence: "scipy.sparse.csr_array") -> "scipy.sparse.csr_array":
    return scipy.sparse.csr_array(
        incidence / np.maximum(1, incidence.sum(1))[:, None], dtype=np.float32
    )

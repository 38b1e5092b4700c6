"""Random indexing over a generated corpus, against a loop over its windows.

`python -m benchmarks.random_indexing 100` reads 100 million words.
"""

import resource
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks import synthetic
from benchmarks.harness import Ratio, report, timed
from sensedrift.core.vectors.models import default_model, locate
from sensedrift.core.vectors.random_indexing import WINDOW, RandomIndex
from sensedrift.core.vectors.stop_words import stop_words
from sensedrift.core.vectors.stream import BREAK, Stretch

VOCABULARY, STRETCH, USES = 300_000, 2_000_000, 15_000


def ratios(millions: int = 10) -> list[Ratio]:
    """The baseline counts the windows of one stretch only, and is scaled to all of them.

    NLTK is loaded beforehand, as a run has it loaded for its stop list.
    """
    stop_words("en")
    vocabulary, index = synthetic.words(VOCABULARY), RandomIndex(locate(default_model("en")))
    stretches = [*_stretches(vocabulary, millions * 10**6 // STRETCH)]
    spans, stops = synthetic.spans(vocabulary, USES), set(vocabulary[:150])
    fitting, contexts = timed(lambda: index.fit(lambda: stretches, spans, stops))
    embedding, _ = timed(partial(index.embed, spans, contexts))
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"{len(contexts.lemmas):,} contexts; with the corpus, the process took {memory:.2f} GB")
    baseline = len(stretches) * timed(partial(_loop, stretches[0], set(contexts.lemmas)))[0]
    work = f"Random indexing of {millions}M words"
    return [
        Ratio(work, "a Python loop that only counts the windows", baseline, fitting + embedding)
    ]


def _stretches(vocabulary: list[str], count: int) -> Iterator[Stretch]:
    random = np.random.default_rng(0)
    for _ in range(count):
        ranks, ids = np.unique(synthetic.zipf(VOCABULARY, STRETCH, random), return_inverse=True)
        ends = np.flatnonzero(random.random(STRETCH) < 1 / 25)
        yield Stretch([vocabulary[r] for r in ranks], np.insert(ids.astype(np.int32), ends, BREAK))


def _loop(stretch: Stretch, contexts: set[str]) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for ids in np.split(stretch.ids, np.flatnonzero(stretch.ids == BREAK)):
        words = [stretch.words[number] for number in ids.tolist() if number != BREAK]
        for at, word in enumerate(words):
            if word in contexts:
                counts[word].update(words[max(0, at - WINDOW) : at] + words[at + 1 :][:WINDOW])
    return counts


if __name__ == "__main__":
    report(ratios(*map(int, sys.argv[1:])))

"""A run from cached vectors, against the same statistics in a notebook."""

import csv
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

import sensedrift
from benchmarks import synthetic
from benchmarks.harness import Ratio, report, timed
from benchmarks.random_model import save_random_model
from benchmarks.stand_in import instant_embedding
from sensedrift.core.change.resampling import PERMUTATIONS, RESAMPLES
from sensedrift.store import results, targets, uses
from sensedrift.workflows.corpus.eras import set_eras
from sensedrift.workflows.corpus.importing import import_corpus
from sensedrift.workflows.corpus.targets import add_targets
from sensedrift.workflows.study import Study

TARGETS, DOCUMENTS = 25, 200
VOCABULARY = synthetic.words(20_000)
NAMES = [f"{word}ing {word}ness" for word in VOCABULARY[-TARGETS:]]


@contextmanager
def generated(count: int) -> Iterator[tuple[Study, str]]:
    """A study of `count` uses of 25 compounds, and its model's folder."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        model = save_random_model(folder / "model", VOCABULARY, tiny=False)
        texts = [
            f"The {span.text[: span.start]}{NAMES[number % TARGETS]}{span.text[span.end :]}."
            for number, span in enumerate(synthetic.spans(VOCABULARY[:-TARGETS], count))
        ]
        size = -(-count // DOCUMENTS)
        with (folder / "books.csv").open("w", newline="") as file:
            rows = csv.writer(file)
            rows.writerow(["year", "author", "text"])
            for n in range(DOCUMENTS):
                rows.writerow([1800 + n, n // 2, "\n\n".join(texts[n * size : (n + 1) * size])])
        study = sensedrift.open(folder / "study.duckdb")
        import_corpus(study.store, folder / "books.csv", language="en")
        set_eras(study.store, "early=1800-1899 late=1900-1999")
        add_targets(study.store, NAMES)
        with instant_embedding():
            yield study, str(model)


def notebook(vectors: np.ndarray, late: np.ndarray, authors: np.ndarray) -> None:
    """Senses, APD, its permutation test and its bootstrap, as people write them."""
    from sklearn.cluster import AgglomerativeClustering
    from sklearn.metrics.pairwise import cosine_distances

    distances, random = cosine_distances(vectors), np.random.default_rng(0)
    AgglomerativeClustering(
        None, metric="precomputed", linkage="average", distance_threshold=0.8
    ).fit(distances)
    eras = [np.unique(authors[side]) for side in (~late, late)]
    for _ in range(PERMUTATIONS):
        dealt = np.isin(authors, random.permutation(np.concatenate(eras))[: len(eras[0])])
        distances[np.ix_(dealt, ~dealt)].mean()
    rows = {author: np.flatnonzero(authors == author) for author in np.unique(authors)}
    for _ in range(RESAMPLES):
        drawn = [np.concatenate([rows[a] for a in random.choice(era, len(era))]) for era in eras]
        distances[np.ix_(*drawn)].mean()


def ratios() -> list[Ratio]:
    with generated(15_000) as (study, model):
        run = study.run(model=model, controls=0)
        seconds, _ = timed(lambda: study.run(model=model, controls=0))
        inputs = []
        with study.store.read() as db:
            for target in targets.listed(db, run.dataset.id):
                stored = results.arrays(db, run.id, target.id, "vectors")
                found = uses.by_id(db, stored["use_ids"].tolist())
                late, authors = zip(*((u.era == "late", int(u.author)) for u in found), strict=True)
                inputs.append((stored["vectors"].astype("f4"), np.array(late), np.array(authors)))
    baseline, _ = timed(lambda: [notebook(*target) for target in inputs])
    work = "Senses, scores and evidence from cached vectors, 15,000 uses"
    return [Ratio(work, "scikit-learn and NumPy, vectors in memory", baseline, seconds)]


if __name__ == "__main__":
    report(ratios())

"""Default senses and scores against people's: `python -m benchmarks.quality`."""

import argparse
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.harness import data
from benchmarks.quality_words import Word, found, half, one_cluster, opened, plain, recut, sampled
from sensedrift.core.change.significance import assess
from sensedrift.core.evaluation.measures import spearman
from sensedrift.core.seeds import rng
from sensedrift.store.database import Store
from sensedrift.workflows.wug.importing import import_wug

SETS = {
    "dwug_en": "DWUG EN",
    "dwug_de": "DWUG DE",
    "nordiachange_1": "NorDiaChange",
    "compound_senses": "Compounds",
}
SHUFFLES = 5
STEPS = (0, 1, -1, 2, -2, 3)
Words = Sequence[Word]


def change(words: Words) -> float | None:
    return spearman([word.change for word in words], [word.graded for word in words]).rho


def pairs(words: Words, smooth: bool = False) -> float | None:
    return spearman(*np.vstack([word.judged_pairs(smooth) for word in words]).T.tolist()).rho


def ari(words: Words) -> float:
    return fmean(value for word in words if (value := word.ari) is not None)


def ari_of_several(words: Words) -> float:
    return ari([word for word in words if _several(word.published)])


def kept_whole(words: Words) -> float:
    """One sense and no unassigned use."""
    return fmean(not word.senses.any() for word in words if not _several(word.published))


def _dated(words: Words) -> bool:
    return any(word.graded is not None for word in words)


def _several(senses: np.ndarray) -> bool:
    return len(set(senses[senses >= 0])) > 1


GRADED: dict[str, Callable[[Words], float | None]] = {
    "change, ρ": change,
    "pair similarity, smoothed, ρ": partial(pairs, smooth=True),
    "pair similarity, unsmoothed, ρ": pairs,
    "senses, mean ARI": ari,
}
UNDATED = {"several senses, mean ARI": ari_of_several, "one sense, kept whole": kept_whole}


def methods(store: Store, name: str, words: Words, options: argparse.Namespace) -> dict[str, Words]:
    columns = {"`sense`": words, "half 0": half(words, 0), "half 1": half(words, 1)}
    columns["one cluster"] = [one_cluster(word) for word in words]
    columns["`sense`, 10 an era"] = [sampled(word, 10) for word in words]
    if size := options.plain_per_era:
        words = columns[f"`sense`, {size} an era"] = [sampled(word, size) for word in words]
    columns["plain BERT" + f", {size} an era" * bool(size)] = plain(store, name, words)
    if options.paper:
        columns["`paper`"] = found(store, name, recipe="paper", text="surface")
    return columns


def table(sets: Mapping[str, Mapping[str, Words]]) -> Iterator[str]:
    header = next(iter(sets.values()))
    yield f"| | {' | '.join(header)} |\n|---|{'--:|' * len(header)}"
    for name, columns in sets.items():
        for label, measure in (GRADED if _dated(columns["`sense`"]) else UNDATED).items():
            values = (measure(words) for words in columns.values())
            cells = ["" if value is None else f"{value:.3f}" for value in values]
            yield f"| {SETS[name]}: {label} | {' | '.join(cells)} |"


def verdicts(words: Words) -> Iterator[str]:
    for label, low, high in ("under .15", -1, 0.15), ("above .5", 0.5, 2):
        counts = Counter(w.verdict for w in words if w.graded is not None and low < w.graded < high)
        yield f"change_graded {label}: {counts['changed']} of {counts.total()} called changed"


def shuffled(words: Words) -> str:
    ps = []
    for word in words:
        random, split, units = rng(0, word.graph.name), word.early.sum(), np.arange(len(word.nodes))
        for seed in range(SHUFFLES):
            eras = np.split(random.permutation(word.vectors), [split])
            ps.append(assess(eras[0], eras[1], units[:split], units[split:], seed)[1].p or 1)
    return f"eras shuffled: {fmean(p < 0.05 for p in ps):.1%} of {len(ps)} tests reach p < .05"


def cross_validated(words: Words) -> str:
    """Each half is cut at the granularity that suits the other best."""
    held_out: list[Word] = []
    for number in 0, 1:
        cuts = {step: [recut(word, step) for word in half(words, number)] for step in STEPS}
        best = max(STEPS, key=lambda step: ari_of_several(cuts[step]) + kept_whole(cuts[step]))
        held_out += [recut(word, best) for word in half(words, 1 - number)]
    return f"cross-validated: ARI {ari_of_several(held_out):.3f}, {kept_whole(held_out):.1%} whole"


def alone(store: Store, name: str, words: Words, count: int) -> Iterator[str]:
    """Words with several senses, each as a data set of its own, whose text is its background."""
    from sklearn.metrics import adjusted_rand_score

    for word in [word for word in half(words, 1) if _several(word.senses)][:count]:
        lemma = word.graph.name
        with TemporaryDirectory() as folder, zipfile.ZipFile(data(f"wug/{name}.zip")) as archive:
            own = [path for path in archive.namelist() if lemma in Path(path).with_suffix("").parts]
            archive.extractall(folder, own)
            import_wug(store, folder, name=lemma)
        (single,) = found(store, lemma)
        senses = (w.senses[np.argsort(w.graph.identifiers[w.nodes])] for w in (word, single))
        yield (
            f"{lemma} alone: ARI {adjusted_rand_score(*senses):.2f} with its senses in the full "
            f"set, change {single.change:.2f} against {word.change:.2f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=[*SETS], help=", ".join(SETS))
    parser.add_argument("--cache", type=Path, default=Path("build/quality"), help="for the stores")
    parser.add_argument("--plain-per-era", type=int, help="give plain BERT only so many uses")
    parser.add_argument("--alone", type=int, default=3, help="words of each DWUG to run alone")
    parser.add_argument(
        "--paper", action="store_true", help="also run the paper recipe, on surface text"
    )
    options = parser.parse_args()
    sets = {}
    for name in options.sets:
        store = opened(options.cache, name)
        words = found(store, name)
        sets[name] = methods(store, name, words, options)
        checks = [*verdicts(words), shuffled(words)] if _dated(words) else [cross_validated(words)]
        if name.startswith("dwug"):
            checks += alone(store, name, words, options.alone)
        print(*(f"{SETS[name]}, {line}" for line in checks), sep="\n", flush=True)
    print("", *table(sets), sep="\n")


if __name__ == "__main__":
    main()

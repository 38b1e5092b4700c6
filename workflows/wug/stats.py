"""`graph stats`: what each target's clustered graph says."""

import re
from collections.abc import Sequence
from dataclasses import fields
from itertools import zip_longest
from typing import Any

from sensedrift.core.errors import SensedriftError
from sensedrift.core.table import Table
from sensedrift.core.wug import statistics
from sensedrift.core.wug.graph import UNLABELLED
from sensedrift.core.wug.statistics import Change, Fit
from sensedrift.store.database import Store
from sensedrift.workflows.wug.clustering import completed
from sensedrift.workflows.wug.reading import Word, Words, cluster_notes, human

BRIEF = (
    *("target", "clusters", "nodes", "senses", "change_graded", "change_binary"),
    *("EARLIER", "LATER", "COMPARE", "delta_later", "entropy", "loss", "coverage"),
)
"""The columns that fit a terminal."""
_OF_SENSES = ("senses", "cluster_", "change_", "entropy")


def stats(
    store: Store,
    targets: Sequence[str] = (),
    *,
    dataset: str | None = None,
    clusters: str | None = None,
    eras: Sequence[str] | None = None,
    raw: bool = False,
    limits: tuple[int, int] | str | None = None,
) -> Table:
    """Senses, change, relatedness, fit and coverage, one row for each target.

    `clusters` is graph, fused, published, gold or a name such as maj_3. With `raw`, EARLIER, LATER
    and COMPARE are means of single ratings. `limits` fixes k and n of binary change.
    """
    found = human(store, targets, dataset, clusters, annotated=True)
    return stats_of(completed(store, found), eras, raw, _limits(limits))


def _limits(given: tuple[int, int] | str | None) -> tuple[int, int] | None:
    if not isinstance(given, str):
        return given
    if not (found := re.fullmatch(r"(\d{1,9}), ?(\d{1,9})", given)):
        raise SensedriftError(f"'{given}' is no pair of limits.", "Write them as 2,5.")
    return int(found[1]), int(found[2])


def stats_of(
    found: Words,
    eras: Sequence[str] | None = None,
    raw: bool = False,
    limits: tuple[int, int] | None = None,
) -> Table:
    pair = found.pair(eras)
    words = [word for word in found.words if word.labels is not None] or found.judged()
    rows = [word_stats(word, pair, raw, limits) for word in words]
    notes = [*found.notes, *cluster_notes(words), *([] if pair else ["Change needs two eras."])]
    for era in pair or ():
        if not any(era in word.graph.eras[word.senses != UNLABELLED] for word in words):
            notes.append(f"No judged use lies in era {era}. --eras chooses two others.")
    pairs = zip(words, rows, strict=True)
    if unjudged := sum(row["unjudged"] for word, row in pairs if word.origin.kind == "graph"):
        notes.append(f"Uses that nobody judged, left out of the scores: {unjudged:,}.")
    if chosen := sum(int((~word.graph.judgments.unbiased).sum()) for word in words):
        notes.append(
            f"Judgments on pairs not chosen at random, left out of EARLIER, LATER and COMPARE: "
            f"{chosen:,}."
        )
    title = f"Usage graphs of {found.dataset.name}" + (" ({} ▸ {})".format(*pair) if pair else "")
    return Table(title, list(rows[0]), [list(row.values()) for row in rows], notes)


def word_stats(
    word: Word,
    pair: tuple[str, str] | None,
    raw: bool = False,
    limits: tuple[int, int] | None = None,
) -> dict[str, Any]:
    """By column. The names are those of the published statistics, where these have one."""
    graph, labels = word.graph, word.counted
    sizes, *by_era = statistics.distributions(graph, labels, (None, *(pair or ())))
    row: dict[str, Any] = {"target": word.name, "clusters": str(word.origin), "senses": len(sizes)}
    row |= dict.fromkeys(field.name for field in fields(Change))
    row |= {"cluster_freq_dist": sizes.tolist(), "cluster_prob_dist": statistics.shares(sizes)}
    row |= dict.fromkeys(("EARLIER", "LATER", "COMPARE", "delta_later"))
    if pair:
        row |= vars(statistics.change(graph, labels, *pair, limits))
        means = statistics.relatedness(graph, *pair, raw=raw)
        row |= {name.upper(): value for name, value in vars(means).items()}
        row["delta_later"] = means.delta_later
    entropies = map(statistics.entropy, (sizes, *by_era))
    row |= zip_longest(("entropy", "entropy1", "entropy2"), entropies)
    if not len(sizes):
        row |= {name: None for name in row if name.startswith(_OF_SENSES)}
    row |= vars(statistics.fit(graph, word.senses, word.settings.threshold))
    if not len(graph.edges) or word.labels is None:
        row |= {field.name: None for field in fields(Fit) if field.name != "excluded_nodes"}
    row |= {"bound": word.bound, "optimal": word.optimal}
    covered = statistics.coverage(graph)
    return row | vars(covered) | {"nodes": row["nodes"] or covered.nodes}

"""The senses of a usage graph as bars by era, then its uncompared clusters and its conflicts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from rich.text import Text

from sensedrift.core.display import counted
from sensedrift.core.records import Era
from sensedrift.core.senses.letters import letter
from sensedrift.core.wug.graph import NOISE
from sensedrift.tui.colours import sense_style
from sensedrift.tui.text import badge, bar, fit, join, percent, plain, score, wrap
from sensedrift.tui.widgets.grid import GAP, Column, Grid
from sensedrift.workflows.wug.picture import Picture


@dataclass(frozen=True, eq=False)
class Row:
    """A sense has `shares` by era, and a conflicting edge a `weight`; the rest is one text."""

    text: Text
    title: str
    nodes: np.ndarray
    sense: int = NOISE
    shares: Sequence[float | None] = ()
    weight: float = 0


class GraphList(Grid[Row]):
    scopes: Sequence[str] = ("list",)
    _found: Picture

    def show_picture(self, found: Picture) -> None:
        self._found, old = found, self.current
        rows = [*_senses(found), *_uncompared(found), *_conflicts(found)]
        same = (n for n, row in enumerate(rows) if old and old.shares and row.title == old.title)
        self.fill(rows, cursor=next(same, None))  # Senses may have changed their order of size.

    def columns(self, width: int) -> Sequence[Column]:
        eras = list(self._found.pair or ["all"])
        wide = min(max((width - 16) // len(eras) - GAP, 8), 18)
        eras = [Era(name).label for name in eras]
        bars = [Column(era, partial(_share, n), wide) for n, era in enumerate(eras)]
        return [Column("sense", lambda row, _: row.text, width - len(eras) * (wide + GAP)), *bars]

    def row(self, index: int, width: int) -> Sequence[Text]:
        return super().row(index, width) if self.rows[index].shares else [self.rows[index].text]

    def footer(self, width: int, height: int) -> Sequence[Text]:
        word, stats = self._found.word, self._found.stats
        origin = plain(str(word.origin), "key")
        if not word.origin.human:
            origin = plain(f"{word.origin}: not human senses", "warning")
        proof = {True: " optimal", False: f" ≥ {word.bound or 0:g}", None: ""}[word.optimal]
        parts = [f"JSD {score(stats['change_graded'])}"] * bool(self._found.pair)
        if word.scattered:
            parts = ["too few judgments", counted(len(word.graph.edges), "edge")]
            parts += ["s offers fused senses"] * ("fused" in self._found.choices)
        elif len(word.graph.edges):
            parts.append(f"loss {word.loss:g}{proof}")
            parts.append(counted(stats["conflicts"], "conflict"))
            parts.append(f"{stats['uncompared_cluster_combinations']:,} uncompared")
            parts.append(f"{counted(len(word.graph.edges), 'edge')} ({percent(stats['coverage'])})")
        facts = join(origin, *(plain(f" · {part}", "muted") for part in parts))
        return [plain("─" * width, "faint"), *wrap(facts, width)[:3]]


def _share(era: int, row: Row, width: int) -> Text:
    share = row.shares[era]
    number = fit(plain(percent(share), "" if share else "muted"), 4, right=True)
    return join(number, " ", bar(share, width - 5, sense_style(row.sense)))


def _senses(found: Picture) -> Iterator[Row]:
    """Clusters of one use share a row, so that they do not bury the rest."""
    graph, labels = found.word.graph, found.word.senses
    sizes = np.bincount(labels[labels >= 0])
    eras = [graph.eras == era for era in found.pair] if found.pair else [labels >= 0]
    totals = [int(np.sum(era & (labels >= 0))) for era in eras]

    def row(text: Text, title: str, chosen: np.ndarray, sense: int) -> Row:
        shares = [np.sum(e & chosen) / n if n else None for e, n in zip(eras, totals, strict=True)]
        return Row(text, title, np.flatnonzero(chosen), sense, shares)

    for sense in np.argsort(-sizes, kind="stable")[: np.sum(sizes > 1)].tolist():
        name = found.names.get(sense) or plain(counted(sizes[sense], "use"), "muted")
        yield row(
            join(fit(badge(sense), 2), name), f"Sense {letter(sense)}", labels == sense, sense
        )
    if (alone := np.isin(labels, np.flatnonzero(sizes == 1))).any():
        yield row(plain(f"· {alone.sum()} alone", "muted"), "Clusters of one use", alone, NOISE)
    if (noise := np.flatnonzero(labels == NOISE)).size:
        yield Row(plain(f"? {counted(len(noise), 'use')} without a sense", "muted"), "Noise", noise)


def _uncompared(found: Picture) -> Iterator[Row]:
    """Those of a single use are summed up."""
    labels = found.word.senses
    sizes, rest = np.bincount(labels[labels >= 0]), set()
    for one, other in found.uncompared:
        smaller = min(one, other, key=lambda sense: sizes[sense])
        if sizes[smaller] == 1:
            rest.add(smaller)
            continue
        nodes = np.append(
            np.flatnonzero(labels == smaller), np.flatnonzero(labels == one + other - smaller)
        )
        text = join(badge(one), " ┄ ", badge(other), plain(" never compared", "muted"))
        yield Row(text, f"{letter(one)} and {letter(other)}, never compared", nodes)
    if rest:
        text = plain(f"┄ {counted(len(rest), 'lone use')} not compared with all", "muted")
        yield Row(text, "Not compared with every cluster", np.flatnonzero(np.isin(labels, [*rest])))


def _conflicts(found: Picture) -> Iterator[Row]:
    edges, labels = found.conflicts, found.word.senses
    for one, other, weight in zip(edges.first, edges.second, edges.weight.tolist(), strict=True):
        together = labels[one] == labels[other]
        why = f"rated {weight:g}, yet {'in one sense' if together else 'in two senses'}"
        senses = join(
            badge(int(labels[one])), plain("×", "warning"), badge(int(labels[other])), gap=" "
        )
        yield Row(join(senses, " ", why), why.capitalize(), np.array([one, other]), weight=weight)

"""`graph agreement`, `graph check`, and excluding, including and renaming annotators."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from sensedrift.core.display import printable
from sensedrift.core.errors import SensedriftError
from sensedrift.core.table import Table
from sensedrift.core.wug import checks, statistics
from sensedrift.core.wug.agreement import agreement as measure
from sensedrift.core.wug.agreement import shared, weighted
from sensedrift.core.wug.graph import Graph
from sensedrift.core.wug.records import Spellings, tidy_name
from sensedrift.core.wug.settings import GraphSettings, Limits, parse_rounds
from sensedrift.store import datasets
from sensedrift.store.database import Connection, Store
from sensedrift.store.wug import annotators
from sensedrift.workflows.wug.reading import read_graphs

SCOPES = ("all", "target", "annotator", "pair")


@dataclass(frozen=True)
class Agreed:
    """`shared` counts how often two annotators rated one pair of uses."""

    scope: str
    name: str
    alpha: float | None
    rho: float | None
    identical: float | None
    shared: int
    judgments: int | None


@dataclass(frozen=True)
class Checked:
    """`status` is "ok", "proposed" or "excluded"."""

    annotator: str
    judgments: int
    shared: int
    alpha: float | None
    rho: float | None
    controls: int
    failed: int
    status: str
    reason: str


def agreement(
    store: Store,
    targets: Sequence[str] = (),
    *,
    dataset: str | None = None,
    by: Sequence[str] = (),
    rounds: str | Sequence[int] = (),
    exclude: Sequence[str] = (),
) -> Table:
    """Ordinal α and pairwise ρ: over all, by target, by annotator, or by pair of annotators."""
    by, rounds = by or SCOPES[:3], parse_rounds(rounds)
    if unknown := set(by) - set(SCOPES):
        raise SensedriftError(f"'{unknown.pop()}' is no scope.", f"Use: {', '.join(SCOPES)}.")
    with store.read() as db:
        found = read_graphs(db, targets, dataset, annotated=True)
    exclude = found.check(GraphSettings(rounds=rounds, exclude=tuple(exclude))).exclude
    graphs = [word.unfiltered.select(rounds, exclude) for word in found.judged()]
    notes = ["An annotator's α and ρ are means over the others, weighted by what they share."]
    notes = notes * ("annotator" in by) + found.notes
    return Table.of(f"Agreement in {found.dataset.name}", Agreed, _agreed(graphs, by), notes)


def _agreed(graphs: Sequence[Graph], by: Sequence[str]) -> Iterator[Agreed]:
    overall, counts = measure(graphs), statistics.annotators(graphs)
    groups = [("all", "all", overall, counts.total())] if "all" in by else []
    if "target" in by:
        groups += [("target", g.name, measure([g]), len(g.ratings.edge)) for g in graphs]
    for scope, name, found, count in groups:
        identical = weighted(found.overlaps, "identical")
        yield Agreed(scope, name, found.alpha, found.rho, identical, shared(found.overlaps), count)
    for name in sorted(counts) if "annotator" in by else ():
        own = overall.of(name)
        means = [weighted(own, what) for what in ("alpha", "rho", "identical")]
        yield Agreed("annotator", name, means[0], means[1], means[2], shared(own), counts[name])
    for pair in overall.overlaps if "pair" in by else ():
        name = f"{pair.one},{pair.other}"
        yield Agreed("pair", name, pair.alpha, pair.rho, pair.identical, pair.size, None)


def check(
    store: Store,
    *,
    dataset: str | None = None,
    min_rho: float = Limits.rho,
    min_alpha: float = Limits.alpha,
    max_failed: float = Limits.failed,
    key: str | None = None,
    apply: bool = False,
) -> Table:
    """Propose annotators for exclusion; with `apply`, exclude them.

    The judgments of the annotator `key` serve as the right answers to control questions.
    """
    with store.read() as db:
        found = read_graphs(db, (), dataset, everyone=True, annotated=True)
        given = annotators.control_answers(db, found.dataset.id)
    answers = [(answer.annotator, answer.expected, answer.value) for answer in given]
    graphs = [word.unfiltered for word in found.judged()]
    counts, overall = statistics.annotators(graphs), measure(graphs)
    if key is not None:
        answers += checks.against_key(graphs, _as_stored(key, list(counts)))
    limits, controls = Limits(min_rho, min_alpha, max_failed), checks.controls(answers)
    reasons = checks.failed_controls(controls, limits) | found.excluded
    kept = [pair for pair in overall.overlaps if not {pair.one, pair.other} & reasons.keys()]
    reasons |= checks.low_agreement(kept, limits)
    proposed = {name: why for name, why in reasons.items() if name not in found.excluded}
    if apply and proposed:
        with store.write() as db:
            annotators.exclude(db, found.dataset.id, proposed)
    rows = []
    for name in sorted(counts.keys() | controls.keys()):
        own, result = overall.of(name), controls.get(name, checks.Controls())
        status = "proposed" if name in proposed and not apply else "excluded"
        rows.append(
            Checked(
                name,
                counts[name],
                shared(own),
                weighted(own, "alpha"),
                weighted(own, "rho"),
                result.asked,
                result.failed,
                status if name in reasons else "ok",
                reasons.get(name, ""),
            )
        )
    notes = ["`sensedrift graph check --apply` excludes those proposed."] * (not apply)
    notes = notes * bool(proposed) + ["`sensedrift graph include NAME` undoes an exclusion."]
    title = f"Annotators of {found.dataset.name}"
    return Table.of(title, Checked, rows, notes if reasons else ["Every annotator passes."])


def exclude(
    store: Store, names: Sequence[str], *, dataset: str | None = None, reason: str = "by hand"
) -> None:
    """Leave these annotators out of everything. Their judgments stay in the store."""
    key, names = _known(store, names, dataset)
    with store.write() as db:
        annotators.exclude(db, key, dict.fromkeys(names, reason))


def include(store: Store, names: Sequence[str], *, dataset: str | None = None) -> None:
    """Undo the exclusion of these annotators."""
    key, names = _known(store, names, dataset)
    with store.write() as db:
        annotators.include(db, key, names)


def rename(
    store: Store, old: str, new: str, *, dataset: str | None = None, merge: bool = False
) -> str:
    """Give an annotator another name, and say what was done. Only with `merge` may it be taken."""
    if not (new := tidy_name(printable(new))):
        raise SensedriftError("The annotator needs a name.", "The new one is empty.")
    with store.write() as db:
        key = datasets.choose(db, dataset).id
        excluded, known = annotators.excluded(db, key), _names(db, key)
        old = _as_stored(old, known)
        new = Spellings([name for name in known if name != old])[new]
        dropped = 0
        if new != old and new in known:
            _check_merge(old, new, excluded, merge)
            annotators.include(db, key, [old])
            dropped = annotators.drop_overlap(db, key, old, new)
        annotators.rename(db, key, old, new)
    twice = f" Pairs that both answered in one round keep the later answer: {dropped:,}."
    return f"The judgments of {old} are now those of {new}.{twice * bool(dropped)}"


def _check_merge(old: str, new: str, excluded: Collection[str], merge: bool) -> None:
    if not merge:
        raise SensedriftError(
            f"There is an annotator '{new}' already.",
            f"If '{old}' is the same person, merge the two (--merge). That cannot be undone.",
        )
    if (old in excluded) != (new in excluded):
        raise SensedriftError(
            f"Only one of '{old}' and '{new}' is excluded.", "Exclude or include both first."
        )


def _known(store: Store, names: Sequence[str], dataset: str | None) -> tuple[int, Sequence[str]]:
    with store.read() as db:
        key = datasets.choose(db, dataset).id
        known = _names(db, key)
    return key, [_as_stored(name, known) for name in names]


def _names(db: Connection, dataset_id: int) -> list[str]:
    return [*annotators.listed(db, dataset_id), *annotators.excluded(db, dataset_id)]


def _as_stored(name: str, known: Sequence[str]) -> str:
    if (found := Spellings(known)[name]) not in known:
        raise SensedriftError(
            f"There is no annotator '{name}'.", "`sensedrift graph check` lists them."
        )
    return found

"""What a user's words pick out: a target with its run, and a pair of eras."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from sensedrift.core.errors import SensedriftError
from sensedrift.core.records import Dataset, Era, Target
from sensedrift.store import datasets, eras, results, runs, scores, targets, uses
from sensedrift.store.database import Connection, Store
from sensedrift.store.runs import Run

OUTDATED = "Out of date: the eras or the uses changed since this run. Run the target again."
MIXED = "These scores come from different models or recipes; --run shows one run's."


@dataclass(frozen=True)
class Selection:
    """`run` is None if the target has no result."""

    dataset: Dataset
    target: Target
    eras: tuple[Era, ...]
    run: Run | None

    @property
    def needed_run(self) -> Run:
        if self.run is None:
            raise not_run(self.target)
        return self.run


@dataclass(frozen=True)
class Present:
    """A data set's eras and each target's uses as they are now, to tell outdated results by."""

    eras: tuple[Era, ...]
    fingerprints: Mapping[int, int]
    changed_families: set[tuple[int, int]]
    """Run and target, where its part or its relatives have been corrected since the run."""

    @classmethod
    def read(cls, db: Connection, dataset: Dataset, only: int | None = None) -> Present:
        now = uses.fingerprints(db, dataset.id, only)
        return cls(tuple(eras.listed(db, dataset.id)), now, targets.with_changed_families(db))

    def outdates(self, run: Run, target_id: int, fingerprint: int) -> bool:
        """`fingerprint` is that of the target's result in the run."""
        now = self.eras, self.fingerprints.get(target_id, 0)
        return (run.eras, fingerprint) != now or (run.id, target_id) in self.changed_families


def warnings(db: Connection, run: Run | None, target: Target) -> list[str]:
    """The note that a listing of an outdated result carries."""
    if run is None:
        return []
    then = results.fingerprints(db, run.id).get(target.id, 0)
    return [OUTDATED] * Present.read(db, run.dataset, target.id).outdates(run, target.id, then)


def mixed(behind: Iterable[Run]) -> bool:
    """Whether these runs' numbers lie on different scales."""
    return len({(run.settings.parts, run.revision) for run in behind}) > 1


def not_run(target: Target) -> SensedriftError:
    return SensedriftError(
        f"'{target.name}' has no senses yet.",
        "Run it first: r in the explorer, or `sensedrift run`.",
    )


def select(db: Connection, target: str, dataset: str | None, run: int | None) -> Selection:
    """With no run named, the latest that has a result for the target."""
    chosen = datasets.choose(db, dataset)
    (found,) = targets.choose(db, chosen, [target])
    number = results.latest_run(db, found.id) if run is None else run
    record = None if number is None else runs.choose(db, chosen, number)
    if record and found.id not in results.fingerprints(db, record.id):
        record = None
    return Selection(chosen, found, tuple(eras.listed(db, chosen.id)), record)


def check_names(store: Store, names: Sequence[str], dataset: str | None) -> None:
    with store.read() as db:
        targets.choose(db, datasets.choose(db, dataset), names)


def with_results(
    store: Store, names: Sequence[str], dataset: str | None, run: int | None
) -> list[tuple[Target, Run]]:
    """Each target named with its latest run or the one named; with no names, all that have run."""
    with store.read() as db:
        home = datasets.choose(db, dataset)
        asked = runs.choose(db, home, run)
        history = {r.id: r for r in (runs.listed(db, home) if run is None else [asked])}
        latest = scores.summaries(db, [*history], None)
        chosen = targets.choose(db, home, names)
    if names and (missing := [target for target in chosen if target.id not in latest]):
        raise not_run(missing[0])
    return [(t, history[latest[t.id].run_id]) for t in chosen if t.id in latest]


def era_index(known: Sequence[Era], name: str) -> int:
    names = [era.name for era in known]
    if name not in names:
        raise SensedriftError(
            f"There is no era '{name}'.",
            f"The eras are {', '.join(names)}."
            if names
            else "Set some with `sensedrift eras set`.",
        )
    return names.index(name)


def era_pair(known: Sequence[Era], names: Sequence[str] | None) -> tuple[Era, Era] | None:
    """The two eras named, the earlier first; by default the first and the last."""
    if not names:
        return (known[0], known[-1]) if len(known) > 1 else None
    places = sorted({era_index(known, name) for name in names})
    if len(places) != 2:
        raise SensedriftError("Change is measured between two different eras.", "Name two.")
    return known[places[0]], known[places[1]]

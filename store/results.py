"""What a run found for each target."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

lazy import numpy as np

from sensedrift.store import scores
from sensedrift.store.database import Connection, insert, scalar
from sensedrift.store.scores import PairScore
from sensedrift.store.uses import id_set
lazy from sensedrift.store.embeddings import STORED, load_arrays, save_arrays

type _Vectors = np.ndarray  # A dataclass would load the lazy import that a field names.


@dataclass(frozen=True)
class Assignments:
    """One value for each use. `anchors` is 0 for a use that was clustered itself."""

    use_ids: Sequence[int]
    eras: Sequence[str | None]
    senses: Sequence[int]
    typicality: Sequence[float]
    substitutes: Sequence[Sequence[str]]
    anchors: Sequence[int]


@dataclass(frozen=True)
class Result:
    """`vectors` has a row for each clustered use; `keys` are the embeddings behind them."""

    target_id: int
    fingerprint: int
    assignments: Assignments
    vectors: _Vectors
    keys: Sequence[int]
    scores: Sequence[PairScore]
    dendrogram: Mapping[str, Any] | None = None
    cut: int | None = None
    """The granularity, where the user chose one for this target."""


def save(db: Connection, run_id: int, results: Sequence[Result]) -> None:
    """A target that the run has already, as when two jobs resume it, is replaced."""
    ids = [result.target_id for result in results]
    if again := [*fingerprints(db, run_id).keys() & set(ids)]:
        for table in ("results", "result_keys", "assignments"):
            db.execute(
                f"DELETE FROM {table} WHERE run_id = ? AND target_id IN {id_set(again)}", [run_id]
            )
    clustered: list[dict[str, np.ndarray]] = [
        {"use_ids": np.array(r.assignments.use_ids, np.int64), "vectors": r.vectors.astype(STORED)}
        for r in results
    ]
    trees = iter(save_arrays(db, [r.dendrogram for r in results if r.dendrogram]))
    rows = {"run_id": [run_id] * len(ids), "target_id": ids}
    details = {
        "fingerprint": [r.fingerprint for r in results],
        "senses": [len(set(r.assignments.senses) - {-1}) for r in results],
        "vectors_id": save_arrays(db, clustered),
        "dendrogram_id": [next(trees) if r.dendrogram else None for r in results],
        "cut": [r.cut for r in results],
    }
    insert(db, "results", rows | details)
    insert(db, "result_keys", rows | {"keys": [list(r.keys) for r in results]})
    _insert_assignments(db, run_id, {r.target_id: r.assignments for r in results})
    scores.replace(db, run_id, {r.target_id: r.scores for r in results})


def extend(db: Connection, run_id: int, target_id: int, later: Assignments) -> None:
    """Add uses that were assigned after clustering."""
    if target_id in fingerprints(db, run_id):  # else its result was deleted meanwhile
        db.execute(
            "DELETE FROM assignments WHERE run_id = ? AND target_id = ? "
            f"AND use_id IN {id_set(later.use_ids)}",
            [run_id, target_id],
        )
        _insert_assignments(db, run_id, {target_id: later})


def keep_keys(db: Connection, run_id: int, target_id: int, keys: Sequence[int]) -> None:
    """Mark further embeddings as a result's, so that pruning spares them."""
    insert(db, "result_keys", {"run_id": [run_id], "target_id": [target_id], "keys": [keys]})


def _insert_assignments(db: Connection, run_id: int, new: Mapping[int, Assignments]) -> None:
    def joined(name: str) -> list[Any]:
        return list(chain.from_iterable(getattr(part, name) for part in new.values()))

    if ids := joined("use_ids"):
        columns = {
            "run_id": [run_id] * len(ids),
            "target_id": [target_id for target_id, part in new.items() for _ in part.use_ids],
            "use_id": ids,
            "era": joined("eras"),
            "sense": joined("senses"),
            "typicality": joined("typicality"),
            "substitutes": joined("substitutes"),
            "anchor": [anchor or None for anchor in joined("anchors")],
        }
        insert(db, "assignments", columns)


def assignments(db: Connection, run_id: int, target_id: int, *, later: bool = False) -> Assignments:
    """Of the clustered uses, in the order of their vectors, or of those assigned `later`."""
    rows = db.execute(
        "SELECT use_id, era, sense, typicality, substitutes, coalesce(anchor, 0) FROM assignments "
        "WHERE run_id = ? AND target_id = ? AND (anchor IS NOT NULL) = ? ORDER BY rowid",
        [run_id, target_id, later],
    ).fetchall()
    return Assignments(*zip(*rows, strict=True)) if rows else Assignments((), (), (), (), (), ())


def senses(db: Connection, run_id: int) -> dict[int, dict[int, int]]:
    """Each use's sense, by target."""
    rows = db.execute(
        "SELECT target_id, list(use_id), list(sense) FROM assignments WHERE run_id = ? GROUP BY 1",
        [run_id],
    )
    return {key: dict(zip(ids, found, strict=True)) for key, ids, found in rows.fetchall()}


def fingerprints(db: Connection, run_id: int) -> dict[int, int]:
    """By target, for those that the run has finished."""
    rows = db.execute("SELECT target_id, fingerprint FROM results WHERE run_id = ?", [run_id])
    return dict(rows.fetchall())


def cuts(db: Connection, run_id: int) -> dict[int, int]:
    """The granularity of each target that the run has cut as the user chose for it."""
    query = "SELECT target_id, cut FROM results WHERE run_id = ? AND cut NOTNULL"
    return dict(db.execute(query, [run_id]).fetchall())


def latest_run(db: Connection, target_id: int) -> int | None:
    return scalar(db, "SELECT max(run_id) FROM results WHERE target_id = ?", target_id)


def runs_of(db: Connection, target_id: int) -> list[int]:
    """The runs that have a result for the target, oldest first."""
    query = "SELECT run_id FROM results WHERE target_id = ? ORDER BY 1"
    return [row[0] for row in db.execute(query, [target_id]).fetchall()]


def target_counts(db: Connection) -> dict[int, int]:
    """By run, the targets that it has finished, control words aside."""
    rows = db.execute(
        "SELECT run_id, count(*) FROM results "
        "WHERE target_id IN (SELECT id FROM targets WHERE role = 'target') GROUP BY 1"
    )
    return dict(rows.fetchall())


def unseen(db: Connection, run_id: int) -> int:
    """The uses that have no assignment, of targets that have senses in the run."""
    return scalar(
        db,
        "SELECT count(*) FROM era_uses "
        "WHERE target_id IN (SELECT target_id FROM results WHERE run_id = $1 AND senses > 0) "
        "AND target_id IN (SELECT id FROM targets WHERE role = 'target') "
        "AND id NOT IN (SELECT use_id FROM assignments WHERE run_id = $1)",
        run_id,
    )


def arrays(db: Connection, run_id: int, target_id: int, which: str) -> dict[str, np.ndarray]:
    """`which` is "vectors" (with `use_ids`) or "dendrogram". Empty if the result has none."""
    query = f"SELECT {which}_id FROM results WHERE run_id = ? AND target_id = ?"
    array_id = scalar(db, query, run_id, target_id)
    return {} if array_id is None else load_arrays(db, array_id)


def rename_uses(db: Connection, target_ids: Collection[int], ids: Mapping[int, int]) -> None:
    """In the arrays that hold these targets' vectors, unless one has the new id beside the old."""
    query = f"SELECT DISTINCT vectors_id FROM results WHERE target_id IN {id_set([*target_ids])}"
    for (old,) in db.execute(query).fetchall():
        stored = load_arrays(db, old)
        before = stored["use_ids"].tolist()
        staying = {*before} - ids.keys()
        if due := {key: ids[key] for key in before if key in ids and ids[key] not in staying}:
            renamed = np.array([due.get(key, key) for key in before], np.int64)
            [new] = save_arrays(db, [stored | {"use_ids": renamed}])
            db.execute("UPDATE results SET vectors_id = ? WHERE vectors_id = ?", [new, old])


def outdate(db: Connection, use_ids: Sequence[int]) -> None:
    """The results that rest on these uses, whose text has changed under the same id."""
    db.execute(
        "UPDATE results SET fingerprint = -1 WHERE (run_id, target_id) IN "
        f"(SELECT (run_id, target_id) FROM assignments WHERE use_id IN {id_set(use_ids)})"
    )


def keys(db: Connection, run_id: int, target_id: int) -> list[int]:
    query = "SELECT unnest(keys) FROM result_keys WHERE run_id = ? AND target_id = ?"
    return [row[0] for row in db.execute(query, [run_id, target_id]).fetchall()]

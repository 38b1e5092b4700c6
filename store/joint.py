"""What a run that clusters all its words together keeps beside each target's result."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass

lazy import numpy as np

from sensedrift.core.parts import Mode
from sensedrift.core.records import Target, Use
from sensedrift.store.database import Connection, insert, scalar
lazy from sensedrift.store.embeddings import load_arrays, save_arrays

COMPOUND = "compound"
"""A target's relation to itself."""


@dataclass(frozen=True)
class Trial:
    """One number of clusters that was tried."""

    k: int
    silhouette: float
    inertia: float
    chosen: bool


def era_tokens(db: Connection, dataset_id: int) -> dict[str | None, int]:
    """Empty without a corpus."""
    rows = db.execute(
        "SELECT era, sum(tokens)::BIGINT FROM era_documents "
        "WHERE dataset_id = ? AND NOT excluded GROUP BY 1",
        [dataset_id],
    )
    return dict(rows.fetchall())


def corpus_fingerprint(db: Connection, dataset_id: int) -> int:
    """Changes when a document enters or leaves the corpus. 0 without a corpus."""
    query = "SELECT bit_xor(xor(id, digest)) FROM documents WHERE dataset_id = ? AND NOT excluded"
    return scalar(db, query, dataset_id) or 0


def save(
    db: Connection,
    run_id: int,
    trials: Sequence[Trial],
    uses: Sequence[Use],
    clusters: Sequence[int],
    companions: Mapping[int, Sequence[Target]],
    mode: Mode,
) -> None:
    for table in ("sweeps", "joint_uses", "joint_words"):
        db.execute(f"DELETE FROM {table} WHERE run_id = ?", [run_id])
    _insert(db, "sweeps", run_id, "k silhouette inertia chosen", [*map(astuple, trials)])
    members = [(u.target_id, u.id, u.era, c) for u, c in zip(uses, clusters, strict=True)]
    _insert(db, "joint_uses", run_id, "word_id use_id era cluster", members)
    words = [(key, w.id, w.name, mode.relation) for key, group in companions.items() for w in group]
    _insert(db, "joint_words", run_id, "target_id word_id word relation", words)
    if mode.side:
        db.execute(
            f"INSERT INTO joint_words SELECT ?, id, 0, coalesce({mode.side}, ''), ? FROM targets "
            "WHERE list_contains(?, id)",
            [run_id, f"its {mode.side}", [*companions]],
        )
    if mode.family:
        db.execute(
            "INSERT INTO joint_words SELECT ?, target_id, 0, name, 'pruned' FROM pruned_relatives "
            "WHERE list_contains(?, target_id)",
            [run_id, [*companions]],
        )


def _insert(
    db: Connection, table: str, run_id: int, names: str, rows: Sequence[Sequence[object]]
) -> None:
    if rows:
        columns = dict(zip(names.split(), map(list, zip(*rows, strict=True)), strict=True))
        insert(db, table, columns | {"run_id": [run_id] * len(rows)})


def trials(db: Connection, run_id: int) -> list[Trial]:
    query = "SELECT k, silhouette, inertia, chosen FROM sweeps WHERE run_id = ? ORDER BY k"
    return [Trial(*row) for row in db.execute(query, [run_id]).fetchall()]


def basis(db: Connection, run_id: int) -> tuple[int, set[int]]:
    """The fingerprint that the corpus had, and the ids of the uses that were clustered."""
    corpus = scalar(db, "SELECT key FROM run_arrays WHERE run_id = ? AND name = 'centres'", run_id)
    rows = db.execute("SELECT use_id FROM joint_uses WHERE run_id = ?", [run_id])
    return corpus, {row[0] for row in rows.fetchall()}


def members(
    db: Connection, run_id: int, target: Target
) -> list[tuple[str, str, int, str | None, list[int]]]:
    """Word, relation, cluster, era and use ids, for a compound and the words that came with it."""
    return db.execute(
        """
        SELECT word, relation, cluster, era, list(use_id ORDER BY use_id)
        FROM (SELECT word_id, word, relation FROM joint_words WHERE run_id = $1 AND target_id = $2
              UNION ALL SELECT $2, $3, $4)
        JOIN joint_uses USING (word_id) WHERE run_id = $1 GROUP BY ALL
        """,
        [run_id, target.id, target.name, COMPOUND],
    ).fetchall()


def keep_arrays(
    db: Connection, run_id: int, name: str, arrays: Mapping[str, np.ndarray], key: int = 0
) -> None:
    (array_id,) = save_arrays(db, [arrays])
    db.execute("DELETE FROM run_arrays WHERE run_id = ? AND name = ?", [run_id, name])
    db.execute("INSERT INTO run_arrays VALUES (?, ?, ?, ?)", [run_id, name, key, array_id])


def copy_arrays(db: Connection, old_run: int, new_run: int) -> None:
    db.execute(
        "INSERT INTO run_arrays SELECT * REPLACE (? AS run_id) FROM run_arrays WHERE run_id = ?",
        [new_run, old_run],
    )


def arrays(db: Connection, name: str, by: str, value: int) -> dict[str, np.ndarray]:
    """`by` is "run_id" or "key". Empty if there are none."""
    found = scalar(db, f"SELECT array_id FROM run_arrays WHERE name = ? AND {by} = ?", name, value)
    return {} if found is None else load_arrays(db, found)


def set_grid(db: Connection, dataset_id: int, run_ids: Sequence[int]) -> None:
    db.execute("DELETE FROM meta WHERE key = ?", [key := f"grid {dataset_id}"])
    db.execute("INSERT INTO meta VALUES (?, ?::INTEGER[]::TEXT)", [key, list(run_ids)])


def grid(db: Connection, dataset_id: int) -> list[int]:
    """The runs of the latest grid, as far as it has got."""
    query = "SELECT value::INTEGER[] FROM meta WHERE key = ?"
    return scalar(db, query, f"grid {dataset_id}") or []

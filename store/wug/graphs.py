"""Usage graphs from the stored judgments, and single judgments as annotators make them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sensedrift.core.records import Target
from sensedrift.core.wug.arrays import places
from sensedrift.core.wug.graph import Graph, Judgments
from sensedrift.core.wug.records import UNBIASED
from sensedrift.store.database import Connection, scalar
from sensedrift.store.uses import id_set
from sensedrift.store.wug.records import USE_ORDER


def load(db: Connection, targets: Sequence[Target]) -> list[Graph]:
    """With every annotator. Judgments on uses that are set aside are left out."""
    chosen = f"target_id IN {id_set([target.id for target in targets])}"
    uses = db.execute(
        f"""
        SELECT target_id, id, identifier, coalesce(era, '') AS era,
               id IN (SELECT use_id FROM sampled_uses) AS sampled, spelling IS NULL AS imported
        FROM era_uses u WHERE {chosen} ORDER BY target_id, {USE_ORDER}
        """
    ).fetchnumpy()
    # Names come apart from the rows, since making a string for each row would take longest.
    names = db.execute(
        f"SELECT DISTINCT hash(annotator) AS key, annotator FROM judgments WHERE {chosen}"
    ).fetchnumpy()
    rows = db.execute(
        f"""
        SELECT target_id, use1, use2, hash(annotator) AS annotator, value,
               coalesce(round, 0)::BIGINT AS round,
               coalesce(strategy IN {UNBIASED}, true) AS unbiased
        FROM judgments WHERE {chosen} AND use1 <> use2
        """
    ).fetchnumpy()
    order = np.argsort(rows["target_id"], kind="stable")
    rows = {name: column[order] for name, column in rows.items()}
    rows["annotator"] = names["annotator"].astype(str)[places(names["key"], rows["annotator"])]
    return [_graph(target, _of(target, uses), _of(target, rows)) for target in targets]


def _of(target: Target, columns: dict[str, Any]) -> dict[str, Any]:
    rows = slice(*np.searchsorted(columns["target_id"], [target.id, target.id + 1]))
    return {name: column[rows] for name, column in columns.items()}


def _graph(target: Target, uses: dict[str, Any], rows: dict[str, Any]) -> Graph:
    first, second = (places(uses["id"], rows[end]) for end in ("use1", "use2"))
    judgments = Judgments(
        first, second, rows["annotator"], rows["value"], rows["round"], rows["unbiased"]
    )
    sampled, kept = uses["sampled"], judgments[(first >= 0) & (second >= 0)]
    if not sampled.any() and len(kept) and uses["imported"].any():
        sampled = uses["imported"].copy()  # A corpus beside judged uses adds none to annotate.
        sampled[kept.first] = sampled[kept.second] = True
    return Graph(
        target.name,
        uses["identifier"].astype(str),
        uses["era"].astype(str),
        kept,
        sampled | ~sampled.any(),
        uses["id"],
        target.id,
    )


def judged_targets(db: Connection) -> set[int]:
    return {key for (key,) in db.execute("SELECT DISTINCT target_id FROM judgments").fetchall()}


def annotated_targets(db: Connection) -> set[int]:
    """Those with judgments, clusters or uses that are up for annotation."""
    tables = ("judgments", "clusters", "sampled_uses")
    rows = db.execute(" UNION ".join(f"SELECT target_id FROM {table}" for table in tables))
    return {key for (key,) in rows.fetchall()}


def on_pair(db: Connection, one: int, other: int) -> list[tuple[str, float, int | None, str]]:
    """Annotator, value, round and comment of each judgment on two uses."""
    return db.execute(
        "SELECT annotator, value, round, comment FROM judgments "
        "WHERE (use1 = $1 AND use2 = $2) OR (use1 = $2 AND use2 = $1) ORDER BY id",
        [one, other],
    ).fetchall()


def next_judgment_id(db: Connection) -> int:
    return scalar(db, "SELECT coalesce(max(id) + 1, 0) FROM judgments")


def add_judgment(db: Connection, **cells: object) -> int:
    """Store one judgment, given by column, and return its id."""
    key = next_judgment_id(db)
    db.execute(
        f"INSERT INTO judgments (id, {', '.join(cells)}) VALUES (?{', ?' * len(cells)})",
        [key, *cells.values()],
    )
    return key


def annotator_of(db: Connection, key: int, uses: tuple[int, int]) -> str | None:
    """None if the judgment is gone. Its uses tell it from a later one that got its id."""
    query = "SELECT annotator FROM judgments WHERE id = ? AND use1 = ? AND use2 = ?"
    return scalar(db, query, key, *uses)


def remove_judgment(db: Connection, key: int, uses: tuple[int, int]) -> None:
    db.execute("DELETE FROM judgments WHERE id = ? AND use1 = ? AND use2 = ?", [key, *uses])

"""Clusters of judged uses: found here, published, or gold."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass

from sensedrift.core.wug.records import Origin
from sensedrift.core.wug.settings import GraphSettings
from sensedrift.store.database import Connection, insert
from sensedrift.store.uses import id_set


@dataclass(frozen=True)
class Clustering:
    """How one target's graph or fused clusters were found."""

    settings: GraphSettings
    versions: dict[str, str]
    fingerprint: int
    run: int | None
    loss: float
    bound: float | None


def origins(db: Connection, target_ids: Sequence[int]) -> list[Origin]:
    rows = db.execute(
        f"SELECT DISTINCT kind, name FROM clusters WHERE target_id IN {id_set(target_ids)} "
        "ORDER BY ALL"
    )
    return [Origin(*row) for row in rows.fetchall()]


def labels(db: Connection, target_ids: Sequence[int], origin: Origin) -> dict[int, dict[int, str]]:
    """Each use's cluster, by target."""
    rows = db.execute(
        "SELECT target_id, list(use_id), list(cluster) FROM clusters "
        f"WHERE target_id IN {id_set(target_ids)} AND kind = ? AND name = ? GROUP BY target_id",
        [origin.kind, origin.name],
    )
    return {key: dict(zip(uses, names, strict=True)) for key, uses, names in rows.fetchall()}


def clusterings(db: Connection, kind: str) -> dict[int, Clustering]:
    rows = db.execute(
        "SELECT target_id, settings, versions, fingerprint, run, loss, bound FROM clusterings "
        "WHERE kind = ?",
        [kind],
    )
    return {
        key: Clustering(GraphSettings(**json.loads(settings)), json.loads(versions), *rest)
        for key, settings, versions, *rest in rows.fetchall()
    }


def save(
    db: Connection, target_id: int, kind: str, how: Clustering, clusters: Mapping[int, int]
) -> None:
    """In place of the target's earlier clusters of that kind."""
    key = [target_id, kind]
    db.execute("DELETE FROM clusterings WHERE target_id = ? AND kind = ?", key)
    db.execute("DELETE FROM clusters WHERE target_id = ? AND kind = ? AND name = ''", key)
    texts = [json.dumps(asdict(how.settings)), json.dumps(how.versions)]
    db.execute(
        "INSERT INTO clusterings VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [*key, *texts, how.fingerprint, how.run, how.loss, how.bound],
    )
    if count := len(clusters):
        same = {"target_id": [target_id] * count, "kind": [kind] * count, "name": [""] * count}
        own = {"use_id": list(clusters), "cluster": list(map(str, clusters.values()))}
        insert(db, "clusters", same | own)


def mark_published(
    db: Connection, target_ids: Collection[int], first_new: int, brought: Mapping[int, int]
) -> None:
    """Note the judgments that published clusters came with: `brought` counts those by target.

    A mark stays unless its target got judgments, whose ids start at `first_new`.
    """
    marked = {*db.execute("SELECT target_id FROM clusterings WHERE kind = 'published'").fetchall()}
    rows = db.execute(
        "SELECT target_id, max(id), count(*) FROM judgments "
        f"WHERE target_id IN {id_set(list(target_ids))} GROUP BY 1"
    )
    stored = {key: rest for key, *rest in rows.fetchall()}
    marks = {}
    for key in target_ids:
        last, count = stored.get(key, (-1, 0))
        if last >= first_new:
            marks[key] = last
        elif (key,) not in marked:  # Files with fewer judgments than the store are older than it.
            marks[key] = -1 if 0 < brought.get(key, 0) < count else last
    if size := len(marks):
        chosen = id_set([*marks])
        db.execute(f"DELETE FROM clusterings WHERE kind = 'published' AND target_id IN {chosen}")
        same = {"kind": "published", "settings": "{}", "versions": "{}", "loss": 0}
        columns = {"target_id": [*marks], "fingerprint": [*marks.values()]}
        insert(db, "clusterings", columns | {name: [cell] * size for name, cell in same.items()})


def overtaken(db: Connection) -> set[int]:
    """The targets that were judged further after their published clusters came."""
    rows = db.execute(
        "SELECT DISTINCT target_id FROM clusterings JOIN judgments USING (target_id) "
        "WHERE kind = 'published' AND id > fingerprint"
    )
    return {key for (key,) in rows.fetchall()}


def definitions(db: Connection, target_id: int) -> dict[str, str]:
    rows = db.execute(
        "SELECT sense, description FROM sense_definitions WHERE target_id = ?", [target_id]
    )
    return dict(rows.fetchall())

"""Reading uses with their eras."""

from collections.abc import Sequence
from dataclasses import fields

lazy import numpy as np

from sensedrift.core.errors import SensedriftError
from sensedrift.core.records import Use
from sensedrift.store.database import Connection

NO_YEAR = -9999
NOT_RUN = -2
"""The sense of a use that the run has not seen."""
ANNOTATED = (
    "(SELECT unnest([use1, use2]) FROM judgments UNION "
    "SELECT unnest([use1, use2]) FROM planned_pairs UNION SELECT use_id FROM sampled_uses)"
)
"""The ids of the uses that are judged or put up for judging."""
_PRIME = 2**61 - 1
_COLUMNS = ", ".join(f'"{field.name}"' for field in fields(Use))
_ORDER = "ORDER BY year NULLS LAST, document_id, position, ordinal, start, id"


def of_target(db: Connection, target_id: int, limit: int | None = None) -> list[Use]:
    """Oldest first."""
    rows = db.execute(
        f"SELECT {_COLUMNS} FROM era_uses WHERE target_id = ? {_ORDER} LIMIT ?", [target_id, limit]
    )
    return [Use(*row) for row in rows.fetchall()]


def by_id(db: Connection, ids: Sequence[int]) -> list[Use]:
    """In the order asked for. Uses that are gone or excluded are left out."""
    # A target's uses lie together, so naming it spares unpacking all the others' texts.
    rows = db.execute(
        f"WITH wanted AS (SELECT id, target_id FROM uses WHERE id IN {id_set(ids)}) "
        f"SELECT {_COLUMNS} FROM era_uses "
        "WHERE target_id IN (SELECT target_id FROM wanted) AND id IN (SELECT id FROM wanted)"
    )
    found = {row[0]: Use(*row) for row in rows.fetchall()}
    return [found[key] for key in ids if key in found]


def sample(db: Connection, dataset_id: int, n: int, seed: int) -> list[Use]:
    """A seeded draw from all of a data set's targets."""
    rows = db.execute(
        f"SELECT {_COLUMNS} FROM era_uses WHERE dataset_id = ? "
        "ORDER BY md5(concat(?, ' ', identifier)), id LIMIT ?",
        [dataset_id, seed, n],
    )
    return [Use(*row) for row in rows.fetchall()]


def named(
    db: Connection, target_id: int, identifiers: Sequence[str], *, excluded: bool = False
) -> list[int]:
    """The ids of the uses that listings show under these identifiers, perhaps `excluded` ones."""
    rows = db.execute(
        f"SELECT identifier, id FROM {'uses' if excluded else 'era_uses'} "
        "WHERE target_id = ? AND contains(?::TEXT[], identifier)",
        [target_id, list(identifiers)],
    )
    found = dict(rows.fetchall())
    if missing := [name for name in identifiers if name not in found]:
        raise SensedriftError(
            f"The target has no use '{missing[0]}'.", "`sensedrift uses TARGET` lists their ids."
        )
    return [found[name] for name in identifiers]


def counts(db: Connection, dataset_id: int) -> dict[int, dict[str | None, int]]:
    """Uses by target and era. The era None counts those outside every era."""
    rows = db.execute(
        "SELECT target_id, era, count(*) FROM era_uses WHERE dataset_id = ? GROUP BY ALL",
        [dataset_id],
    )
    found: dict[int, dict[str | None, int]] = {}
    for target_id, era, count in rows.fetchall():
        found.setdefault(target_id, {})[era] = count
    return found


def authors(db: Connection, target_ids: Sequence[int]) -> list[tuple[int, str | None, int, str]]:
    """Target, era, use id and author of each use: enough to sample without reading any text."""
    return db.execute(
        f"SELECT target_id, era, id, author FROM era_uses WHERE target_id IN {id_set(target_ids)} "
        + _ORDER
    ).fetchall()


def places(db: Connection, target_ids: Sequence[int]) -> dict[int, int]:
    """By use in a corpus, a number that all uses of the very same stretch of it share."""
    rows = db.execute(
        'SELECT id, min(id) OVER (PARTITION BY document_id, position, start, "end") FROM uses '
        f"WHERE target_id IN {id_set(target_ids)} AND document_id NOTNULL"
    )
    return dict(rows.fetchall())


def annotated(db: Connection, target_ids: Sequence[int]) -> set[int]:
    """The uses that people have judged, given a sense or put up for annotation."""
    chosen = f"target_id IN {id_set(target_ids)}"
    rows = db.execute(
        f"SELECT id FROM uses WHERE {chosen} AND id IN {ANNOTATED} "
        f"UNION SELECT use_id FROM clusters WHERE {chosen} AND kind IN ('published', 'gold')"
    )
    return {row[0] for row in rows.fetchall()}


def fingerprints(db: Connection, dataset_id: int, only: int | None = None) -> dict[int, int]:
    """By target, a number that changes with the uses in each era, their years and authors."""
    rows = db.execute(
        f"""
        WITH groups AS (
            SELECT target_id, md5_number(concat(era, ' ', author)) % {2**32} AS lot,
                   sum(id::HUGEINT * (coalesce(year, 0) + 10000)) % {_PRIME} AS total
            FROM era_uses WHERE dataset_id = $1 AND ($2 IS NULL OR target_id = $2)
                AND (era IS NOT NULL OR $1 NOT IN (SELECT dataset_id FROM eras))
            GROUP BY target_id, era, author
        )
        SELECT target_id, sum(total * lot::HUGEINT) % {_PRIME} FROM groups GROUP BY 1
        """,
        [dataset_id, only],
    )
    return dict(rows.fetchall())


def columns(db: Connection, target_id: int, run_id: int | None) -> dict[str, np.ndarray]:
    """Every use of a target, oldest first and without text, with what the run made of it."""
    return db.execute(
        f"""
        SELECT id, coalesce(year, {NO_YEAR}) AS year, coalesce(e.place, -1) AS era,
               coalesce(sense, {NOT_RUN}) AS sense, coalesce(typicality, -1) AS typicality,
               coalesce(anchor, 0) AS anchor, sense IS NOT NULL AND anchor IS NULL AS sampled
        FROM (SELECT * FROM era_uses WHERE target_id = $1) u
        LEFT JOIN (SELECT dataset_id, name, position AS place FROM eras) e
            ON e.dataset_id = u.dataset_id AND e.name = u.era
        LEFT JOIN (SELECT * EXCLUDE (era) FROM assignments WHERE target_id = $1 AND run_id = $2) a
            ON a.use_id = u.id
        {_ORDER.replace("year", "u.year")}
        """,
        [target_id, run_id],
    ).fetchnumpy()


def substitutes(db: Connection, run_id: int, target_id: int) -> dict[int, list[str]]:
    """By use, for those that have any."""
    rows = db.execute(
        "SELECT use_id, substitutes FROM assignments "
        "WHERE run_id = ? AND target_id = ? AND len(substitutes) > 0",
        [run_id, target_id],
    )
    return dict(rows.fetchall())


def id_set(ids: Sequence[int]) -> str:
    """A subquery of integers. Binding a long list as a parameter is a hundred times slower."""
    return f"(SELECT unnest('[{','.join(str(int(key)) for key in ids)}]'::BIGINT[]))"

"""The store's format: its schema, its version, and the check that a file is one of ours."""

from pathlib import Path

import duckdb

from sensedrift.core.errors import SensedriftError

FORMAT_VERSION = 1


def create_schema(db: duckdb.DuckDBPyConnection) -> None:
    for script in sorted((Path(__file__).parent / "schema").glob("*.sql")):
        db.execute(script.read_text(encoding="utf-8"))
    db.execute(f"INSERT INTO meta VALUES ('sensedrift_format', '{FORMAT_VERSION}')")


def check_format(db: duckdb.DuckDBPyConnection, path: Path) -> None:
    try:
        found = db.execute("SELECT value::INTEGER FROM meta WHERE key = 'sensedrift_format'")
        rows = found.fetchall()
    except duckdb.ProgrammingError, duckdb.DataError:
        rows = []
    if not rows:
        raise not_a_store(path)
    if (version := rows[0][0]) > FORMAT_VERSION:
        raise SensedriftError(
            f"{path} was written by a newer sensedrift (format {version}; this one reads up to "
            f"{FORMAT_VERSION}). It was left untouched.",
            "Upgrade sensedrift to open it.",
        )


def not_a_store(path: Path) -> SensedriftError:
    return SensedriftError(
        f"{path} is not a sensedrift store. It was left untouched.",
        "Name another file with --store.",
    )

"""Data sets."""

from sensedrift.core.errors import SensedriftError
from sensedrift.core.records import Dataset
from sensedrift.core.seeds import stable_hash
from sensedrift.store.database import Connection


def listed(db: Connection) -> list[Dataset]:
    rows = db.execute("SELECT id, name, language FROM datasets ORDER BY created, name")
    return [Dataset(*row) for row in rows.fetchall()]


def choose(db: Connection, name: str | None) -> Dataset:
    """The data set of that name, or the only one."""
    datasets = listed(db)
    if not datasets:
        raise SensedriftError(
            "The store is empty.",
            "Fill it with `sensedrift import corpus PATH` or `sensedrift import wug PATH`.",
        )
    found = [dataset for dataset in datasets if name in (None, dataset.name)]
    if len(found) == 1:
        return found[0]
    cause = "The store holds several data sets." if found else f"There is no data set '{name}'."
    names = ", ".join(dataset.name for dataset in datasets)
    raise SensedriftError(cause, f"Choose one with --dataset: {names}.")


def ensure(db: Connection, name: str, language: str) -> Dataset:
    """The data set of that name, added if it is new."""
    for dataset in listed(db):
        if dataset.name == name:
            if dataset.language != language:
                raise other_language(name, dataset.language, language)
            return dataset
    dataset = Dataset(stable_hash(name), name, language)
    db.execute(
        "INSERT INTO datasets (id, name, language) VALUES (?, ?, ?)", [dataset.id, name, language]
    )
    return dataset


def other_language(name: str, own: str, other: str) -> SensedriftError:
    return SensedriftError(
        f"The data set '{name}' is in '{own}', not in '{other}'.",
        "Import into another data set with --name. If its language is wrong, remove it first "
        "with `sensedrift datasets remove`.",
    )


def sizes(db: Connection) -> list[tuple[object, ...]]:
    """Name, language, documents, tokens, first and last year, targets and uses of each."""
    return db.execute(
        """
        SELECT name, language, coalesce(documents, 0), coalesce(tokens, 0), first_year, last_year,
               coalesce(targets, 0), coalesce(uses, 0)
        FROM datasets s
        LEFT JOIN (SELECT dataset_id, count(*) AS documents, sum(tokens) AS tokens,
                   min(year) AS first_year, max(year) AS last_year FROM documents GROUP BY 1) d
            ON d.dataset_id = s.id
        LEFT JOIN (SELECT t.dataset_id, count(DISTINCT t.id) AS targets, count(u.id) AS uses
                   FROM targets t LEFT JOIN era_uses u ON u.target_id = t.id
                   WHERE role = 'target' GROUP BY 1) t ON t.dataset_id = s.id
        ORDER BY created, name
        """
    ).fetchall()

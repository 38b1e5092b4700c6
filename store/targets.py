"""Targets."""

import difflib
from collections.abc import Sequence
from dataclasses import asdict, fields

from sensedrift.core.errors import SensedriftError
from sensedrift.core.records import Dataset, Target
from sensedrift.store.database import Connection
from sensedrift.store.rows import insert_new
lazy from sensedrift.core.corpus.spelling import in_plain_letters
lazy from sensedrift.core.corpus.tokens import bare

_COLUMNS = [field.name for field in fields(Target)]


def listed(db: Connection, dataset_id: int, role: str = "target") -> list[Target]:
    rows = db.execute(
        f"SELECT {', '.join(_COLUMNS)} FROM targets WHERE dataset_id = ? AND role = ? "
        "ORDER BY name",
        [dataset_id, role],
    )
    return [Target(*row) for row in rows.fetchall()]


def nouns(db: Connection, dataset_id: int) -> dict[int, str]:
    """By id, the names of the compounds and of the words that serve their study."""
    query = (
        "SELECT id, name FROM targets WHERE dataset_id = ? AND (head NOTNULL OR role <> 'target')"
    )
    return dict(db.execute(query, [dataset_id]).fetchall())


def add(db: Connection, targets: Sequence[Target]) -> None:
    """Targets that are there already stay as they are."""
    insert_new(db, "targets", list({target.id: asdict(target) for target in targets}.values()))


def set_constituents(db: Connection, target: Target) -> None:
    db.execute(
        "UPDATE targets SET modifier = ?, head = ? WHERE id = ?",
        [target.modifier, target.head, target.id],
    )


def choose(
    db: Connection, dataset: Dataset, names: Sequence[str] = (), *, in_full: bool = False
) -> list[Target]:
    """The targets as users type them, or all if none is named.

    Unless they must be named `in_full`, `plane` will do for `plane_nn`.
    """
    targets = listed(db, dataset.id)
    if not targets:
        raise SensedriftError(
            f"The data set '{dataset.name}' has no targets.",
            'Add some with `sensedrift targets add "gold mine"`, or see `sensedrift discover`.',
        )
    named = (_named(targets, name, dataset.language, in_full) for name in names)
    return list(dict.fromkeys(named)) or targets


def _named(targets: Sequence[Target], name: str, language: str, in_full: bool) -> Target:
    exact = [target for target in targets if target.name == name]
    typed = loose(name, language)
    found = exact or [target for target in targets if loose(target.name, language) == typed]
    if not found and not in_full:
        found = [target for target in targets if loose(bare(target.name), language) == typed]
    if len(found) == 1:
        return found[0]
    names = [target.name for target in found or targets]
    near = names if found else difflib.get_close_matches(name, names)
    remedy = f"Did you mean {' or '.join(near)}?" if near else "`sensedrift targets` lists them."
    raise SensedriftError(f"There is no target '{name}'.", remedy)


def loose(name: str, language: str = "") -> str:
    """Equal for the spellings in which users type one name."""
    return "".join(c for c in in_plain_letters(name, language).casefold() if c not in " -_")


def with_changed_families(db: Connection) -> set[tuple[int, int]]:
    """Each run and target whose part has been corrected since, or a relative pruned or restored."""
    changed = db.execute(
        "SELECT run_id, target_id FROM joint_words w WHERE relation = 'pruned' AND NOT EXISTS "
        "(FROM pruned_relatives p WHERE p.target_id = w.target_id AND p.name = w.word) "
        "UNION SELECT run_id, target_id FROM joint_words JOIN targets ON id = target_id "
        "WHERE relation ^@ 'its ' "
        "AND word <> coalesce(if(relation = 'its head', head, modifier), '')"
    ).fetchall()
    pruned = db.execute(
        "SELECT run_id, target_id, word, name FROM joint_words JOIN pruned_relatives "
        "USING (target_id) WHERE relation LIKE '%family'"
    ).fetchall()
    return {*changed, *((run, key) for run, key, word, name in pruned if loose(word) == name)}

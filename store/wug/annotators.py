"""Annotators' names, their exclusion, and answers to control questions."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple

from sensedrift.core.wug.records import ControlAnswer
from sensedrift.store.database import Connection, scalar


def listed(db: Connection, dataset_id: int) -> list[str]:
    rows = db.execute(
        "SELECT annotator FROM judgments JOIN targets t ON t.id = target_id "
        "WHERE dataset_id = $1 UNION SELECT annotator FROM control_answers WHERE dataset_id = $1 "
        "ORDER BY 1",
        [dataset_id],
    )
    return [name for (name,) in rows.fetchall()]


def excluded(db: Connection, dataset_id: int) -> dict[str, str]:
    """The reason for each."""
    rows = db.execute(
        "SELECT annotator, reason FROM excluded_annotators WHERE dataset_id = ? ORDER BY 1",
        [dataset_id],
    )
    return dict(rows.fetchall())


def exclude(db: Connection, dataset_id: int, reasons: Mapping[str, str]) -> None:
    include(db, dataset_id, reasons)
    for name, reason in reasons.items():
        db.execute("INSERT INTO excluded_annotators VALUES (?, ?, ?)", [dataset_id, name, reason])


def include(db: Connection, dataset_id: int, names: Iterable[str]) -> None:
    for name in names:
        db.execute(
            "DELETE FROM excluded_annotators WHERE dataset_id = ? AND annotator = ?",
            [dataset_id, name],
        )


def drop_overlap(db: Connection, dataset_id: int, one: str, other: str) -> int:
    """Where both names answered a pair that a round asked, the later answer stays."""
    return scalar(
        db,
        """
        DELETE FROM judgments a USING judgments b, targets t
        WHERE t.id = a.target_id AND t.dataset_id = $1 AND a.id < b.id AND a.round = b.round
            AND a.annotator IN ($2, $3) AND b.annotator IN ($2, $3) AND a.annotator <> b.annotator
            AND a.strategy NOTNULL AND least(a.use1, a.use2) = least(b.use1, b.use2)
            AND greatest(a.use1, a.use2) = greatest(b.use1, b.use2)
        """,
        *(dataset_id, one, other),
    )


def rename(db: Connection, dataset_id: int, old: str, new: str) -> None:
    """Also in the settings of the clusters that were found without this annotator."""
    of_targets = "target_id IN (SELECT id FROM targets WHERE dataset_id = $1)"
    places = dict.fromkeys(("judgments", "sense_choices"), of_targets)
    places |= dict.fromkeys(("control_answers", "excluded_annotators"), "dataset_id = $1")
    for table, own in places.items():
        db.execute(
            f"UPDATE {table} SET annotator = $3 WHERE {own} AND annotator = $2",
            [dataset_id, old, new],
        )
    db.execute(
        "UPDATE clusterings SET settings = json_merge_patch(settings, {'exclude': "
        "[if(name = $2, $3, name) FOR name IN (settings->'exclude')::TEXT[]]}::JSON) "
        f"WHERE {of_targets}",
        [dataset_id, old, new],
    )


def control_answers(db: Connection, dataset_id: int) -> list[ControlAnswer]:
    rows = db.execute(
        "SELECT annotator, question, expected, value FROM control_answers WHERE dataset_id = ?",
        [dataset_id],
    )
    return [ControlAnswer(*row) for row in rows.fetchall()]


def answer_control(db: Connection, dataset_id: int, answer: ControlAnswer) -> None:
    db.execute("INSERT INTO control_answers VALUES (?, ?, ?, ?, ?)", [dataset_id, *astuple(answer)])


def withdraw_control(db: Connection, dataset_id: int, annotator: str, question: int) -> None:
    db.execute(
        "DELETE FROM control_answers WHERE dataset_id = ? AND annotator = ? AND question = ?",
        [dataset_id, annotator, question],
    )

"""How similar compounds are to their modifiers and heads."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

from sensedrift.core.records import Target
from sensedrift.store.database import Connection
from sensedrift.store.marks import Mark


@dataclass(frozen=True)
class PartSimilarity:
    """`part` is modifier or head, and `uses` counts those of `word` that were compared."""

    era: str | None
    part: str
    word: str
    uses: int
    similarity: float | None


def of_target(db: Connection, run_id: int, target_id: int) -> list[PartSimilarity]:
    rows = db.execute(
        "SELECT era, part, word, uses, similarity FROM part_similarities "
        "WHERE run_id = ? AND target_id = ? ORDER BY rowid",
        [run_id, target_id],
    )
    return [PartSimilarity(*row) for row in rows.fetchall()]


def corpus_then(db: Connection, run_id: int, target: Target) -> str:
    """The state of the corpus from which the parts' uses were drawn."""
    return Mark.COMPARED.value_of(db, target.dataset_id, f"{run_id} {target.id}")


def forget_corpus(db: Connection, dataset_id: int, run_id: int) -> None:
    Mark.COMPARED.clear(db, dataset_id, f"{run_id} ")


def replace(
    db: Connection, run_id: int, target: Target, found: Sequence[PartSimilarity], corpus: str
) -> None:
    key = [run_id, target.id]
    Mark.COMPARED.put(db, target.dataset_id, [f"{run_id} {target.id}"], corpus)
    db.execute("DELETE FROM part_similarities WHERE run_id = ? AND target_id = ?", key)
    for item in found:
        db.execute(
            "INSERT INTO part_similarities VALUES (?, ?, ?, ?, ?, ?, ?)", [*key, *astuple(item)]
        )

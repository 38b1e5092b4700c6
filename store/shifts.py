"""How many clustered uses each sense has in each era, for all targets at once."""

from collections.abc import Sequence

from sensedrift.store.database import Connection
from sensedrift.store.uses import id_set


def sense_counts(
    db: Connection, run_ids: Sequence[int], *, unchanged: bool
) -> list[tuple[int, int, str, int, int]]:
    """Run, target, today's era, the model's sense and the count.

    While uses and eras are `unchanged` since the runs, the eras that those recorded are today's.
    """
    era, joined = ("a.era", "") if unchanged else ("u.era", "JOIN era_uses u ON u.id = use_id")
    return db.execute(
        f"SELECT run_id, a.target_id, {era}, sense, count(*) FROM assignments a {joined} "
        f"WHERE anchor IS NULL AND run_id IN {id_set(run_ids)} GROUP BY ALL"
    ).fetchall()

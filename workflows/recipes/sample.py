"""Which of each target's uses a run clusters."""

from collections import defaultdict
from collections.abc import Sequence

from sensedrift.core.records import Target
from sensedrift.core.senses.sampling import sample_era
from sensedrift.store import uses
from sensedrift.store.database import Store
from sensedrift.store.runs import Run


def sampled_uses(
    store: Store, run: Run, targets: Sequence[Target], per_era: int
) -> dict[int, list[int]]:
    """Use ids by target. Annotated uses go first: fusion and evaluation need their vectors."""
    ids, seed = [target.id for target in targets], run.settings.seed
    with store.read() as db:
        rows, annotated = uses.authors(db, ids), uses.annotated(db, ids)
    found = defaultdict[tuple[int, str | None], dict[int, str | None]](dict)
    for target_id, era, use_id, author in rows:
        found[target_id, era][use_id] = author
    return {
        target_id: [
            use_id
            for era in run.era_names
            for authors in [found[target_id, era]]
            for use_id in sample_era([*authors], [*authors.values()], per_era, seed, annotated)
        ]
        for target_id in ids
    }

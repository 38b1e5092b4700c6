"""`import ratings`, and the list of them."""

from collections.abc import Sequence
from dataclasses import astuple
from pathlib import Path

from sensedrift.core.errors import SensedriftError
from sensedrift.core.evaluation.ratings import rating_key, read_ratings
from sensedrift.core.files.decoding import read_text
from sensedrift.core.files.sources import walk
from sensedrift.core.table import Table
from sensedrift.store import datasets, ratings, targets
from sensedrift.store.database import Store


def import_ratings(
    store: Store, paths: str | Path | Sequence[str | Path], *, encoding: str | None = None
) -> Table:
    """Read compositionality ratings. They serve every data set, and replace a compound's last."""
    sources = walk([paths] if isinstance(paths, str | Path) else paths)
    files = [(s.label, read_ratings(read_text(s, encoding), s.label)) for s in sources]
    if not files:
        raise SensedriftError("There are no files there.", "Name a file of ratings.")
    rows = []
    with store.write(create=True) as db:
        names = {rating_key(t.name) for d in datasets.listed(db) for t in targets.listed(db, d.id)}
        for label, found in files:
            keys = {rating_key(rating.compound) for rating in found}
            before = {rating_key(rating.compound) for rating, _ in ratings.listed(db)}
            ratings.save(db, Path(label).name, found)
            rows.append((label, len(found), len(keys & before), len(keys & names)))
    return Table("Compositionality ratings", ("file", "compounds", "replaced", "targets"), rows)


def table(store: Store) -> Table:
    """Every imported compositionality rating."""
    with store.read() as db:
        rows = [(*astuple(rating), source) for rating, source in ratings.listed(db)]
    columns = "compound", "whole", "modifier", "head", "source"
    return Table("Compositionality ratings", columns, rows)

"""Correcting the dates and groupings of imported uses."""

import json
from collections.abc import Sequence

lazy import pyarrow as pa

from sensedrift.core.files.tables import column_key
from sensedrift.core.records import Dataset, target_id, use_id
from sensedrift.core.wug.records import WugUse
from sensedrift.store.database import Connection, staged
from sensedrift.store.wug.records import SOURCE


def correct(db: Connection, dataset: Dataset, uses: Sequence[WugUse]) -> None:
    """Give stored uses the years and groupings that these have, where they have one."""
    columns = {
        "id": [use_id(target_id(dataset, use.lemma), use.identifier) for use in uses],
        "year": pa.array([use.year for use in uses], pa.int32()),
        "grouping": pa.array([use.grouping for use in uses], pa.string()),
        "cells": [
            json.dumps(_date(use) | {SOURCE: use.source}, ensure_ascii=False) for use in uses
        ],
    }
    with staged(db, "incoming", pa.table(columns)):
        db.execute(
            "UPDATE uses u SET year = coalesce(n.year, u.year), "
            '"grouping" = coalesce(n."grouping", u."grouping") FROM incoming n WHERE u.id = n.id'
        )
        db.execute(
            "UPDATE wug_uses SET extra = json_merge_patch(extra, cells) FROM incoming "
            "WHERE use_id = id"
        )


def _date(use: WugUse) -> dict[str, str]:
    """The cell as it is written, which exports repeat."""
    return {
        name: cell for name, cell in use.extra.items() if use.year and column_key(name) == "date"
    }

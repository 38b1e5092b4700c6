"""Merging a batch of WUG files into a data set. What is there already is not added again."""

import json
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from itertools import compress
from typing import Any

from sensedrift.core.records import Dataset, Target, target_id, use_id
from sensedrift.core.wug.records import Batch, ControlAnswer, Judgment, Label, WugUse
from sensedrift.store import targets
from sensedrift.store.database import Connection, scalar, staged
from sensedrift.store.uses import id_set
from sensedrift.store.wug.clusters import mark_published
from sensedrift.store.wug.graphs import next_judgment_id
from sensedrift.store.wug.records import SOURCE

Columns = dict[str, list[Any]]
_CONTROL = [field.name for field in fields(ControlAnswer)]


class Staging:
    """A batch as columns, worked out before the store is locked."""

    def __init__(self, dataset: Dataset, batch: Batch) -> None:
        self._target = target = cache(lambda lemma: target_id(dataset, lemma))
        self._use = cache(lambda lemma, name: use_id(target(lemma), name))
        lemmas = dict.fromkeys(use.lemma for use in batch.uses)
        self.targets = [Target(target(lemma), dataset.id, lemma) for lemma in lemmas]
        self.uses = self._uses(batch.uses)
        self.judgments = self._judgments(batch.judgments)
        self.labels = self._labels(batch.labels)
        self.sets = {
            "wug_uses": {
                "target_id": self.uses["target_id"],
                "use_id": self.uses["id"],
                "system_identifier": [use.system_identifier for use in batch.uses],
                "extra": [
                    json.dumps(use.extra | {SOURCE: use.source}, ensure_ascii=False)
                    for use in batch.uses
                ],
            },
            "sampled_uses": self._of_uses([use for use in batch.uses if use.sampled]),
            "excluded_uses": self._of_uses([use for use in batch.uses if use.set_aside]),
            "control_answers": {"dataset_id": [dataset.id] * len(batch.controls)}
            | {name: [getattr(one, name) for one in batch.controls] for name in _CONTROL},
            "sense_definitions": self._columns(batch.definitions, "sense", "description"),
            "sense_choices": self._of_uses(batch.choices, "annotator", "sense", "comment"),
        }
        self.pairs = self._columns(batch.pairs, "instance", "strategy", "round") | self._ends(
            batch.pairs
        )

    def _columns(self, records: Sequence[Any], *names: str) -> Columns:
        columns = {name: [getattr(record, name) for record in records] for name in names}
        return columns | {"target_id": [self._target(record.lemma) for record in records]}

    def _of_uses(self, records: Sequence[Any], *names: str) -> Columns:
        ids = [self._use(record.lemma, record.identifier) for record in records]
        return self._columns(records, *names) | {"use_id": ids}

    def _ends(self, records: Sequence[Any]) -> Columns:
        return {
            "use1": [self._use(record.lemma, record.first) for record in records],
            "use2": [self._use(record.lemma, record.second) for record in records],
        }

    def _uses(self, uses: Sequence[WugUse]) -> Columns:
        names = ("identifier", "text", "start", "end", "sentence_start", "sentence_end")
        return self._columns(uses, *names, "year", "grouping") | {
            "id": [self._use(use.lemma, use.identifier) for use in uses],
            "excluded": [use.set_aside for use in uses],
            "ordinal": list(range(len(uses))),
            "normal_text": [use.normal and use.normal.text for use in uses],
            "normal_start": [use.normal and use.normal.start for use in uses],
            "normal_end": [use.normal and use.normal.end for use in uses],
        }

    def _judgments(self, judgments: Sequence[Judgment]) -> Columns:
        names = ("annotator", "value", "comment", "round", "planned_round", "strategy", "sheet")
        return {
            **self._columns(judgments, *names),
            **self._ends(judgments),
            "extra": [
                json.dumps(j.extra, ensure_ascii=False) if j.extra else None for j in judgments
            ],
            "place": list(range(len(judgments))),
        }

    def _labels(self, labels: Sequence[Label]) -> Columns:
        return self._of_uses(labels, "cluster") | {
            "kind": [label.origin.kind for label in labels],
            "name": [label.origin.name for label in labels],
        }


@dataclass(frozen=True)
class Merged:
    """New uses and judgments, and the stored judgments that their annotators now give otherwise.

    A returning batch has `replaced` them. Against an export, which may be the older of the two,
    they are `upheld`. Otherwise they are `contradicted`, and both count.
    """

    uses: int
    judgments: int
    replaced: int
    upheld: int
    contradicted: int
    differing: set[str]
    """The annotators of those three."""


def merge(db: Connection, staging: Staging) -> Merged:
    if staging.targets:
        targets.add(db, staging.targets)
    first = next_judgment_id(db)
    uses = _run(db, staging.uses, _NEW_USES)
    merged = Merged(uses, *_merge_judgments(db, staging.judgments, first))
    _run(db, _without_own_export(db, staging.labels), _OLD_CLUSTERS, _NEW_CLUSTERS)
    kinds = zip(staging.labels["target_id"], staging.labels["kind"], strict=True)
    published = {key for key, kind in kinds if kind == "published"}
    mark_published(db, published, first, Counter(staging.judgments["target_id"]))
    _run(db, staging.pairs, _NEW_PAIRS)
    for table, columns in staging.sets.items():
        names = ", ".join(columns)
        fresh = f"SELECT {names} FROM incoming EXCEPT SELECT {names} FROM {table}"
        _run(db, columns, f"INSERT INTO {table} BY NAME {fresh}")
    return merged


def _without_own_export(db: Connection, labels: Columns) -> Columns:
    """An export moves published clusters from `opt` to `published`. Coming home, it must not."""
    rows = db.execute(
        "SELECT DISTINCT target_id FROM clusters WHERE (kind, name) = ('published', 'opt')"
    )
    keys = list(zip(labels["target_id"], labels["kind"], labels["name"], strict=True))
    home = {key for (key,) in rows.fetchall()} & {
        key for key, _, name in keys if name == "published"
    }
    kept = [
        not (key in home and kind == "published" and name in ("opt", "published"))
        for key, kind, name in keys
    ]
    return {name: list(compress(column, kept)) for name, column in labels.items()}


def _with_later_rounds(db: Connection, columns: Columns) -> tuple[Columns, list[str]]:
    """A sheet with no rounds that changes an answer to a pair asked again is of the later round.

    Its unchanged answers are new too. Without them, only the changes would enter that round.
    Also gives the annotator of each changed answer.
    """
    if not any(columns["planned_round"]):
        return columns, []
    with staged(db, "incoming", columns):
        changed = db.execute(_ANSWERING_AGAIN).fetchall()
    again, sheets = set(changed), zip(columns["annotator"], columns["sheet"], strict=True)
    cells = zip(columns["round"], columns["planned_round"], sheets, strict=True)
    rounds = [planned if own is None and sheet in again else own for own, planned, sheet in cells]
    return columns | {"round": rounds}, [name for name, _ in changed]


def _merge_judgments(
    db: Connection, columns: Columns, first: int
) -> tuple[int, int, int, int, set[str]]:
    if not any(columns.values()):
        return 0, 0, 0, 0, set()
    columns, changed = _with_later_rounds(db, columns)
    with staged(db, "incoming", columns):
        added = scalar(db, _NEW_JUDGMENTS, first)
        differing = db.execute(_DIFFERING, [first]).fetchall() if first and added else []
    replaced = [key for key, _, planned, _ in differing if planned]
    upheld = [exported for _, _, planned, exported in differing if exported and not planned]
    refused = {key for exported in upheld for key in exported}
    db.execute(f"DELETE FROM judgments WHERE id IN {id_set([*replaced, *refused])}")
    others = len(differing) - len(replaced) - len(upheld) + len(changed)
    names = {*changed, *(row[1] for row in differing)}
    return added - len(refused), len(replaced), len(upheld), others, names


def _run(db: Connection, columns: Mapping[str, list[Any]], *statements: str) -> int:
    """Statements over the table `incoming`. The rows that the last one changed."""
    if not any(columns.values()):
        return 0
    with staged(db, "incoming", columns):
        return [scalar(db, statement) for statement in statements][-1]


_NEW_USES = """
    INSERT INTO uses BY NAME
    SELECT * REPLACE (ordinal + (SELECT coalesce(max(ordinal) + 1, 0) FROM uses) AS ordinal)
    FROM incoming WHERE id NOT IN (SELECT id FROM uses) ORDER BY incoming.ordinal
"""
_ANSWERING_AGAIN = """
    SELECT any_value(i.annotator), any_value(sheet) FROM incoming i JOIN judgments j
        ON least(j.use1, j.use2) = least(i.use1, i.use2) AND j.annotator = i.annotator
        AND greatest(j.use1, j.use2) = greatest(i.use1, i.use2)
    WHERE i.round ISNULL GROUP BY place
    HAVING bool_and(i.value <> j.value AND j.round < planned_round)
"""
# A file may hold one judgment twice, and then both count. So the n-th copy is new only if the
# store has fewer than n. A row with no round matches a stored one of any round.
_NEW_JUDGMENTS = """
    INSERT INTO judgments BY NAME
    WITH keyed AS (
        SELECT * REPLACE (round::INTEGER AS round),
               least(use1, use2) AS low, greatest(use1, use2) AS high
        FROM incoming
    ), stored AS (
        SELECT least(use1, use2) AS low, greatest(use1, use2) AS high, annotator, value, comment,
               round, GROUPING(round) AS any_round, count(*) AS copies
        FROM judgments WHERE target_id IN (SELECT target_id FROM keyed)
        GROUP BY low, high, annotator, value, comment, ROLLUP (round)
    ), numbered AS (
        SELECT *, row_number() OVER (
            PARTITION BY low, high, annotator, value, comment, round ORDER BY place
        ) AS nth FROM keyed
    )
    SELECT $1 + place AS id, target_id, use1, use2, n.annotator, n.value, n.comment,
           coalesce(n.round, planned_round) AS round, strategy, extra
    FROM numbered n LEFT JOIN stored s
        ON s.low = n.low AND s.high = n.high AND s.annotator = n.annotator AND s.value = n.value
        AND s.comment = n.comment AND s.round IS NOT DISTINCT FROM n.round
        AND s.any_round = (n.round IS NULL)::INTEGER
    WHERE nth > coalesce(copies, 0) ORDER BY place
"""
# Earlier judgments that the files no longer hold, though they bring a new one in their place. A
# round asks each person once, but a sheet with no rounds may answer a later one that asked again.
_DIFFERING = """
    WITH asked AS (
        SELECT least(use1, use2) AS low, greatest(use1, use2) AS high, max(abs(round)) AS last
        FROM planned_pairs GROUP BY ALL
    )
    SELECT j.id, any_value(j.annotator),
        bool_or(planned_round >= last OR planned_round::INTEGER = i.round::INTEGER),
        list($1 + place) FILTER (
            planned_round ISNULL AND i.strategy::TEXT = j.strategy
            AND $1 + place IN (SELECT id FROM judgments)
        )
    FROM judgments j JOIN incoming i
        ON least(j.use1, j.use2) = least(i.use1, i.use2) AND j.annotator = i.annotator
        AND greatest(j.use1, j.use2) = greatest(i.use1, i.use2)
        AND j.round IS NOT DISTINCT FROM coalesce(i.round::INTEGER, planned_round::INTEGER)
    LEFT JOIN asked ON low = least(j.use1, j.use2) AND high = greatest(j.use1, j.use2)
    WHERE j.id < $1 GROUP BY j.id
    HAVING bool_or($1 + place IN (SELECT id FROM judgments))
        AND NOT bool_or(i.value = j.value AND i.comment = j.comment)
"""
_OLD_CLUSTERS = """
    DELETE FROM clusters c USING (SELECT DISTINCT target_id, kind, name FROM incoming) i
    WHERE (c.target_id, c.kind, c.name) = (i.target_id, i.kind, i.name)
"""
_NEW_CLUSTERS = """
    INSERT INTO clusters BY NAME SELECT DISTINCT ON (kind, name, use_id) * FROM incoming
"""
_NEW_PAIRS = """
    INSERT INTO planned_pairs BY NAME
    SELECT DISTINCT * REPLACE (
        if(instance = '', 'p' || lower(hex(xor(use1, use2))), instance) AS instance
    )
    FROM incoming i ANTI JOIN planned_pairs p
        ON p.target_id = i.target_id AND least(p.use1, p.use2) = least(i.use1, i.use2)
        AND greatest(p.use1, p.use2) = greatest(i.use1, i.use2)
        AND i.instance IN (p.instance, '')
"""


def holders(db: Connection, names: Collection[str], *, sampled: bool) -> list[str]:
    """The data sets that know the most of these identifiers of uses and pairs.

    With `sampled`, only those that put all of them up for annotation.
    """
    with staged(db, "wanted", {"name": list(names)}):
        rows = db.execute(
            """
            WITH known AS (
                SELECT target_id, identifier AS name FROM uses
                WHERE NOT $sampled OR id IN (
                    SELECT use_id FROM sampled_uses UNION ALL
                    SELECT unnest([use1, use2]) FROM planned_pairs WHERE strategy IS NOT NULL
                )
                UNION ALL SELECT target_id, system_identifier FROM wug_uses WHERE NOT $sampled
                UNION ALL SELECT target_id, instance FROM planned_pairs
            )
            SELECT d.name, count(DISTINCT known.name) AS found
            FROM known JOIN targets t ON t.id = target_id JOIN datasets d ON d.id = t.dataset_id
            WHERE known.name IN (SELECT name FROM wanted) GROUP BY d.name ORDER BY d.name
            """,
            {"sampled": sampled},
        ).fetchall()
    most = len(names) if sampled else max((found for _, found in rows), default=0)
    return [name for name, found in rows if found == most]


def read_into(db: Connection, sources: Collection[int]) -> list[str]:
    """The data sets that have uses from each of these files."""
    rows = db.execute(
        f"SELECT d.name FROM (SELECT use_id, (extra->>'{SOURCE}')::BIGINT AS file FROM wug_uses) "
        "JOIN uses u ON u.id = use_id JOIN targets t ON t.id = u.target_id "
        f"JOIN datasets d ON d.id = t.dataset_id WHERE file IN {id_set([*sources])} "
        "GROUP BY 1 HAVING count(DISTINCT file) = ? ORDER BY 1",
        [len(sources)],
    )
    return [name for (name,) in rows.fetchall()]

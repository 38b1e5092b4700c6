"""Records as the files of a WUG data set, of the DURel tool and of PhiTag.

All are tab-separated with no quoting, as those programs read them. Each function gives the text of
its files by their paths.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from sensedrift.core.errors import SensedriftError
from sensedrift.core.filenames import safe_name
from sensedrift.core.files.tables import column_key
from sensedrift.core.seeds import stable_hash
from sensedrift.core.wug.formats.files import SAMPLED, SET_ASIDE, STRATEGY
from sensedrift.core.wug.records import (
    Batch,
    Judgment,
    Label,
    Pair,
    SenseChoice,
    SenseDefinition,
    WugUse,
)

Cells = Mapping[str, Any]
Files = Iterator[tuple[str, str]]

_SEPARATORS = str.maketrans("\t\r\n", "   ")  # one for one, so that offsets hold
_JUDGMENT = ("identifier1", "identifier2", "annotator", "judgment", "comment", "lemma", "round")


def tsv(rows: Iterable[Cells], columns: Sequence[str] = ()) -> str:
    """The given columns, then all others that any row has."""
    rows = list(rows)
    names = dict.fromkeys(chain(columns, *rows))
    cells = (_cells([name, *[row.get(name) for row in rows]]) for name in names)
    return "\n".join(map("\t".join, zip(*cells, strict=True))) + "\n"


def _cells(values: Sequence[object]) -> list[str]:
    texts = ["" if value is None else str(value) for value in values]
    whole = "".join(texts)
    if "\t" in whole or "\r" in whole or "\n" in whole:
        return [text.translate(_SEPARATORS) for text in texts]
    return texts


def wug_files(batch: Batch, clusters: Mapping[str, Sequence[Label]]) -> Files:
    """The published layout. `clusters` has the labels for each folder under clusters/."""
    folder = _file_names(batch.uses)
    judgments = _by_lemma(batch.judgments)
    # Without that column, older judgments on a planned pair would be read as answers to the plan.
    columns = [*_JUDGMENT, *[STRATEGY] * any(pair.strategy for pair in batch.pairs)]
    for lemma, uses in _by_lemma(batch.uses).items():
        yield f"data/{folder[lemma]}/uses.csv", tsv(map(_whole_use, uses))
        yield (
            f"data/{folder[lemma]}/judgments.csv",
            tsv(map(_judgment, judgments[lemma]), columns),
        )
    optional: dict[str, tuple[Sequence[Any], Callable[[Any], Cells]]] = {
        "instances": (batch.pairs, _planned),
        "senses": (batch.definitions, _definition),
        "judgments_senses": (batch.choices, _choice),
    }
    for name, (records, cells) in optional.items():
        for lemma, own in _by_lemma(records).items():
            yield f"data/{folder[lemma]}/{name}.csv", tsv(map(cells, own))
    for name, labels in clusters.items():
        for lemma, own in _by_lemma(labels).items():
            yield f"clusters/{safe_name(name)}/{folder[lemma]}.csv", tsv(map(_label, own))
    yield from _annotator_files(batch)


def _annotator_files(batch: Batch) -> Files:
    names = sorted({judgment.annotator for judgment in batch.judgments} | batch.exclusions.keys())
    marks = {name: {"excluded": reason} for name, reason in batch.exclusions.items()}
    yield "annotators.csv", tsv(({"annotator": n} | marks.get(n, {}) for n in names), ["annotator"])
    if batch.controls:
        rows = (
            {"annotator": one.annotator, "question": f"q{one.question:x}"}
            | {"expected": one.expected, "answer": one.value}
            for one in batch.controls
        )
        yield "control_answers.csv", tsv(rows)


def durel_files(batch: Batch) -> Files:
    """The tool wants a space where there is no value."""
    name, pairs = _file_names(batch.uses), _by_lemma(batch.pairs)
    for lemma, uses in _by_lemma(batch.uses).items():
        rows = ({key: value or " " for key, value in _use(use).items()} for use in uses)
        yield f"{name[lemma]}_uses.csv", tsv(rows)
        yield f"{name[lemma]}_instances.csv", tsv(_ends(p) | {"lemma": lemma} for p in pairs[lemma])


def phitag_files(batch: Batch) -> Files:
    for identifier, count in Counter(use.identifier for use in batch.uses).items():
        if count > 1 or "," in identifier:
            raise SensedriftError(
                f"PhiTag cannot take the identifier '{identifier}': it has a comma, or names uses "
                "of two targets.",
                "Export one target at a time, or for the DURel tool.",
            )
    uses = (
        {
            "dataID": use.identifier,
            "context": use.text,
            "indices_target_token": f"{use.start}:{use.end}",
            "indices_target_sentence": f"{use.sentence_start}:{use.sentence_end}",
            "lemma": use.lemma,
            "group": use.grouping,
        }
        for use in batch.uses
    )
    scale = {"label_set": "1,2,3,4", "non_label": "-"}
    pairs = ({"instanceID": p.instance, "dataIDs": f"{p.first},{p.second}"} for p in batch.pairs)
    yield "uses.tsv", tsv(uses)
    yield "instances.tsv", tsv(pair | scale for pair in pairs)


def _by_lemma[T](records: Iterable[T]) -> dict[str, list[T]]:
    groups = defaultdict(list)
    for record in records:
        groups[record.lemma].append(record)  # type: ignore[attr-defined]
    return groups


def _file_names(uses: Iterable[WugUse]) -> dict[str, str]:
    """Some file systems take Essen and essen for one name."""
    lemmas = {use.lemma for use in uses}
    alike = Counter(lemma.casefold() for lemma in lemmas)
    return {
        lemma: safe_name(lemma) + (f"-{stable_hash(lemma):x}"[:7] * (alike[lemma.casefold()] > 1))
        for lemma in lemmas
    }


def _use(use: WugUse) -> dict[str, Any]:
    extra = {column_key(name): value for name, value in use.extra.items()}
    return {
        "lemma": use.lemma,
        "pos": extra.get("pos"),
        "date": extra.get("date", use.year),
        "grouping": use.grouping,
        "identifier": use.identifier,
        "description": extra.get("description"),
        "context": use.text,
        "indexes_target_token": f"{use.start}:{use.end}",
        "indexes_target_sentence": f"{use.sentence_start}:{use.sentence_end}",
    }


def _whole_use(use: WugUse) -> Cells:
    cells = _use(use)
    extra = {name: value for name, value in use.extra.items() if column_key(name) not in cells}
    marks = {SAMPLED: use.sampled, SET_ASIDE: use.set_aside}
    return cells | extra | {name: 1 for name, marked in marks.items() if marked}


def _ends(pair: Pair | Judgment) -> dict[str, Any]:
    return {"identifier1": pair.first, "identifier2": pair.second}


def _judgment(one: Judgment) -> Cells:
    comment = _unquoted(one.comment)
    cells = one.first, one.second, one.annotator, one.value, comment, one.lemma, one.round
    chosen = {STRATEGY: one.strategy} if one.strategy else {}
    return dict(zip(_JUDGMENT, cells, strict=True)) | one.extra | chosen


def _unquoted(comment: str) -> str:
    """A space, which readers strip, shows that a comment's quotation marks are its own."""
    return comment + " " * comment.endswith('"')


def _planned(pair: Pair) -> Cells:
    plan = {"instanceID": pair.instance, "round": pair.round, STRATEGY: pair.strategy}
    return _ends(pair) | {"lemma": pair.lemma} | plan


def _definition(one: SenseDefinition) -> Cells:
    return {"identifier_sense": one.sense, "description_sense": one.description}


def _choice(one: SenseChoice) -> Cells:
    chosen = {"identifier": one.identifier, "lemma": one.lemma, "identifier_sense": one.sense}
    return chosen | {"comment": _unquoted(one.comment), "annotator": one.annotator}


def _label(label: Label) -> Cells:
    cells = {"identifier": label.identifier, "cluster": label.cluster}
    return cells if label.origin.human else cells | {"source": label.origin.kind}

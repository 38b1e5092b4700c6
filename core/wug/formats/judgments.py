"""Rows that name two uses: pairs to be judged, and judgments."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from sensedrift.core.errors import SensedriftError
from sensedrift.core.files.tables import Row
from sensedrift.core.typed import at_commas
from sensedrift.core.wug.formats.files import (
    ANNOTATOR,
    BOTH,
    COMMENT,
    FIRST,
    INSTANCE,
    LEMMA,
    SECOND,
    STRATEGY,
    VALUE,
    WugFile,
    cell,
)
from sensedrift.core.wug.formats.lookup import Lookup
from sensedrift.core.wug.formats.problems import BadRow, Problems
from sensedrift.core.wug.records import Judgment, Pair

_USUAL = {"-": 0.0} | {text: float(text) for n in range(5) for text in (f"{n}", f"{n}.0")}


def value_of(text: str) -> float:
    """A rating on the DURel scale, or 0 for "cannot decide"."""
    if text in _USUAL:
        return _USUAL[text]
    with suppress(ValueError):
        if (value := float(text.replace(",", "."))) == 0 or 1 <= value <= 4:
            return value
    raise BadRow(f"the judgment '{text}' is not from 1 to 4, nor 0 or - for \"cannot decide\"")


def mentioned(file: WugFile) -> list[str]:
    """The identifiers of the uses that a file's pairs name."""
    named = _identifiers(file)
    return [name for row in file.sheet.rows for name in named(row)]


def read_pairs(file: WugFile, lookup: Lookup, problems: Problems) -> Iterator[Pair]:
    uses, instance = _uses(file, lookup), file.column(INSTANCE)
    read = (*LEMMA, *FIRST, *SECOND, *BOTH, *INSTANCE, STRATEGY, "round", "label_set", "non_label")
    if others := [name for key, name in file.sheet.columns.items() if key not in read]:
        problems.notes.append(
            f"{file.source.label} has no column `judgment`, so it gives only pairs to judge. "
            f"Not read: {', '.join(others)}."
        )

    def parse(row: Row) -> Pair:
        strategy, round = cell(row, STRATEGY) or None, _round(cell(row, "round"))
        return Pair(*uses(row), cell(row, instance), strategy, round)

    return file.parsed(parse, problems)


def read_judgments(file: WugFile, lookup: Lookup, problems: Problems) -> Iterator[Judgment]:
    uses, value, instance = _uses(file, lookup), file.column(VALUE), file.column(INSTANCE)
    annotator, comment = file.column(ANNOTATOR), file.column(COMMENT)
    read = (*LEMMA, *FIRST, *SECOND, *BOTH, value, annotator, comment, "round", STRATEGY)
    extra = file.extra_columns(*read)
    file, label = _filled_in(file, value, problems), file.source.label
    signed = lookup.signature(file) if file.unsigned else file.annotator
    if file.unsigned and file.sheet.rows:
        if not signed:  # two people's files would pass for one's
            raise SensedriftError(
                f"{label} does not say who judged.",
                "Name that person with --annotator, or in a column `annotator`.",
            )
        problems.notes.append(f"{label} has no column `annotator`: took '{signed}' from its name.")
        lookup.guessed[lookup.annotators[signed]] = label

    def parse(row: Row) -> Judgment:
        lemma, first, second = uses(row)
        if not (name := cell(row, annotator) or signed):
            raise BadRow("the annotator is empty")
        round = _round(cell(row, "round"))
        round = lookup.round_of(cell(row, instance), lemma) if round is None else round
        plan = None if STRATEGY in row.cells else lookup.plan(lemma, first, second, round)
        return Judgment(
            lemma,
            first,
            second,
            lookup.annotators[name],
            value_of(cell(row, value)),
            " ".join(cell(row, comment).split()),
            round,
            plan.strategy if plan else cell(row, STRATEGY) or None,
            extra(row),
            plan.round if plan else None,
            label,
        )

    return file.parsed(parse, problems)


def _filled_in(file: WugFile, column: str, problems: Problems) -> WugFile:
    """A sheet may come back half done."""
    rows = [row for row in file.sheet.rows if cell(row, column)]
    if empty := len(file.sheet.rows) - len(rows):
        problems.notes.append(
            f"{file.source.label}: rows with no judgment, left out: {empty:,}. "
            "They take back no earlier answer."
        )
    return replace(file, sheet=replace(file.sheet, rows=rows))


@lru_cache
def _round(text: str) -> int | None:
    if not text:
        return None
    if not (found := re.fullmatch(r"([0-9]{1,9})(?:[.,]0+)?", text)):
        raise BadRow(f"the round '{text}' is no whole number")
    return int(found[1])


def _identifiers(file: WugFile) -> Callable[[Row], list[str]]:
    first, second, both = file.column(FIRST), file.column(SECOND), file.column(BOTH)
    if first:
        return lambda row: [cell(row, first), cell(row, second)]
    return lambda row: at_commas(cell(row, both)) if both else []


def _uses(file: WugFile, lookup: Lookup) -> Callable[[Row], tuple[str, str, str]]:
    """A function that gives a row's target and its two uses."""
    named, names, near = _identifiers(file), lookup.names(mentioned(file)), lookup.lemma(file)
    lemma, instance = file.column(LEMMA), file.column(INSTANCE)

    def find(row: Row) -> tuple[str, str, str]:
        if not (wanted := named(row)):
            pair = lookup.instance(cell(row, instance), cell(row, lemma) or near)
            return pair.lemma, pair.first, pair.second
        if len(wanted) != 2:
            raise BadRow(f"'{','.join(wanted)}' does not name two uses")
        first, second = lookup.uses(names, wanted, cell(row, lemma), near)
        return first.lemma, first.identifier, second.identifier

    return find

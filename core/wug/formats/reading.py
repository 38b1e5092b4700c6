"""A set of WUG, DURel or PhiTag files as one checked batch."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from sensedrift.core.errors import SensedriftError
from sensedrift.core.files.tables import Row
from sensedrift.core.wug.formats import judgments
from sensedrift.core.wug.formats.files import IDENTIFIER, INSTANCE, LEMMA, WugFile, cell, is_gold
from sensedrift.core.wug.formats.lookup import Lookup
from sensedrift.core.wug.formats.problems import BadRow, Problems
from sensedrift.core.wug.formats.uses import read_uses, redated, same_use
from sensedrift.core.wug.records import (
    Batch,
    ControlAnswer,
    Judgment,
    Label,
    Origin,
    SenseChoice,
    SenseDefinition,
    WugUse,
)

_NO_CLUSTER = ("", "none", "nan", "-1", "-1.0")


def mentioned(files: Sequence[WugFile]) -> set[str]:
    """Every identifier of a use or a pair in the files."""
    names: set[str] = set()
    for file in files:
        names.update(judgments.mentioned(file))
        for column in filter(None, (file.column(IDENTIFIER), file.column(INSTANCE))):
            names.update(cell(row, column) for row in file.sheet.rows)
    return names


def brought(files: Sequence[WugFile]) -> set[str]:
    """The identifiers in the files of uses."""
    return mentioned([file for file in files if file.kind == "uses"])


def read_batch(files: Sequence[WugFile], lookup: Lookup) -> tuple[Batch, list[str]]:
    """The batch and notes on it, or an error that lists every bad row.

    `lookup` starts with what the data set holds already.
    """
    batch, problems = Batch(), Problems()

    def of_kind(kind: str) -> list[WugFile]:
        # Nearer the top first, so that a data set's own uses set the order, not a subset's copies.
        chosen = [file for file in files if file.kind == kind]
        return sorted(chosen, key=lambda file: len(file.source.name.parts))

    for file in of_kind("uses"):
        _add_uses(batch, file, lookup, problems)
    problems.check()  # or each judgment on a bad use would be listed too
    for file in of_kind("instances"):
        batch.pairs += judgments.read_pairs(file, lookup, problems)
    for pair in batch.pairs:
        lookup.add_pair(pair)
    batch.judgments += _judgments(of_kind("judgments"), lookup, problems)
    batch.guessed = lookup.guessed
    for file in of_kind("clusters"):
        batch.labels += _labels(file, lookup, problems)
    for file in of_kind("choices"):
        batch.choices += _choices(file, lookup, problems)
    for file in of_kind("definitions"):
        batch.definitions += _definitions(file, lookup, problems)
    for file in of_kind("controls"):
        batch.controls += file.parsed(partial(_control_answer, lookup), problems)
    for file in of_kind("annotators"):
        reasons = {cell(row, "annotator"): cell(row, "excluded") for row in file.sheet.rows}
        batch.exclusions |= {
            lookup.annotators[name]: why
            for name, why in reasons.items()
            if why.lower() not in ("", "0", "no", "false")
        }
    problems.check()
    if count := sum(judgment.first == judgment.second for judgment in batch.judgments):
        problems.notes.append(f"Judgments of a use against itself, kept but not weighed: {count}.")
    return batch, problems.notes


def _add_uses(batch: Batch, file: WugFile, lookup: Lookup, problems: Problems) -> None:
    for line, use in read_uses(file, problems):
        known = lookup.identifiers.get(use.identifier, {}).get(use.lemma)
        if known is None:
            batch.uses.append(use)
        elif not (known.in_corpus or same_use(known, use)):
            cause = f"'{use.identifier}' already names another use of {use.lemma}"
            if (use.lemma, use.identifier) in lookup.stored:
                cause += "; a stored use keeps its text, and other data needs a --name of its own"
            problems.add(file.source.label, line, cause)
        elif (old := lookup.stored.get((use.lemma, use.identifier))) and (new := redated(old, use)):
            (batch.corrected if new.source == old.source else batch.disputed).append(new)
        lookup.add_use(use, file.word)


def _judgments(files: Sequence[WugFile], lookup: Lookup, problems: Problems) -> Iterator[Judgment]:
    """A pair that was asked once has one answer from each person, however many copies came back."""
    answers: dict[object, Judgment] = {}
    later: set[frozenset[object]] = set()
    for file in files:
        again, differing = defaultdict[str, list[Judgment]](list), set()
        for new in judgments.read_judgments(file, lookup, problems):
            if new.planned_round is None:
                yield new
                continue
            key = new.lemma, frozenset((new.first, new.second)), new.annotator, new.round
            if (old := answers.setdefault(key, new)).sheet == new.sheet:
                yield new
            elif not lookup.asked_once(new.lemma, new.first, new.second):
                again[new.annotator].append(new)
                differing |= {new.annotator} if old.value != new.value else set()
            elif old.value != new.value:
                raise SensedriftError(
                    f"{new.annotator} judges {new.first} and {new.second} differently in "
                    f"{old.sheet} and {new.sheet}.",
                    "Import the corrected sheet without the other. It replaces earlier answers.",
                )
        # A sheet that differs is no copy but another round's, and its unchanged answers count too.
        for name in sorted(differing):
            sheet = frozenset((name, j.lemma, j.first, j.second, j.value) for j in again[name])
            yield from () if sheet in later else again[name]
            later.add(sheet)


def _use_finder(file: WugFile, lookup: Lookup) -> Callable[[Row], WugUse]:
    identifier, lemma, near = file.column(IDENTIFIER), file.column(LEMMA), lookup.lemma(file)
    names = lookup.names([cell(row, identifier) for row in file.sheet.rows])
    return lambda row: lookup.uses(names, [cell(row, identifier)], cell(row, lemma), near)[0]


def _labels(file: WugFile, lookup: Lookup, problems: Problems) -> Iterator[Label]:
    find, column = _use_finder(file, lookup), file.column(("cluster", "label"))
    *_, above, beside = "", "", *file.source.path.parent.parts
    folder = file.source.name.parent.name or (beside if above == "clusters" else "")
    name = "opt" if folder in ("", "clusters") else folder
    origin = Origin("gold" if is_gold(name) else "published", name)
    seen: dict[tuple[str, str], str] = {}

    def parse(row: Row) -> Label:
        use, text = find(row), cell(row, column)
        cluster = "-1" if text.lower() in _NO_CLUSTER else re.sub(r"^(\d+)\.0$", r"\1", text)
        if seen.setdefault((use.lemma, use.identifier), cluster) != cluster:
            raise BadRow(f"'{use.identifier}' is in two clusters")
        marked = Origin(cell(row, "source"), "imported")  # so that they never pass for human ones
        return Label(origin if marked.human else marked, use.lemma, use.identifier, cluster)

    return file.parsed(parse, problems)


def _choices(file: WugFile, lookup: Lookup, problems: Problems) -> Iterator[SenseChoice]:
    find = _use_finder(file, lookup)

    def parse(row: Row) -> SenseChoice:
        use = find(row)
        cells = (cell(row, name) for name in ("annotator", "identifier_sense", "comment"))
        return SenseChoice(use.lemma, use.identifier, *cells)

    return file.parsed(parse, problems)


def _control_answer(lookup: Lookup, row: Row) -> ControlAnswer:
    if not re.fullmatch("q[0-9a-f]{1,15}", question := cell(row, "question")):
        raise BadRow(f"'{question}' names no control question")
    values = (judgments.value_of(cell(row, name)) for name in ("expected", "answer"))
    return ControlAnswer(lookup.annotators[cell(row, "annotator")], int(question[1:], 16), *values)


def _definitions(file: WugFile, lookup: Lookup, problems: Problems) -> Iterator[SenseDefinition]:
    def parse(row: Row) -> SenseDefinition:
        if not (lemma := lookup.lemma(file)):
            raise BadRow(f"there are no uses of {file.word} for this sense")
        return SenseDefinition(lemma, cell(row, "identifier_sense"), cell(row, "description_sense"))

    return file.parsed(parse, problems)

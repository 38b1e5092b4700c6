"""Telling the files of a WUG data set apart, by their columns and where they lie."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sensedrift.core.errors import SensedriftError
from sensedrift.core.files.decoding import glimpse, read_text
from sensedrift.core.files.sources import Source
from sensedrift.core.files.tables import Row, Sheet, Wanted, find_header, read_table
from sensedrift.core.seeds import stable_hash
from sensedrift.core.wug.formats.problems import BadRow, Problems
from sensedrift.core.wug.records import Extra

# Each column's names in the WUG pipeline, the DURel tool and PhiTag, as `column_key` gives them.
LEMMA = ("lemma", "target")
IDENTIFIER = ("identifier", "dataid", "data_id")
FIRST = ("identifier1", "identifier_1", "identifier_system1")
SECOND = ("identifier2", "identifier_2", "identifier_system2")
BOTH = ("dataids", "data_ids")
INSTANCE = ("instanceid", "instance_id")
ANNOTATOR = ("annotator", "user", "username", "rater", "annotator_name")
COMMENT = ("comment", "comments", "note", "notes", "kommentar")
VALUE = ("judgment", "judgement", "label", "rating")
TOKEN = ("indexes_target_token", "indices_target_token")
SENTENCE = ("indexes_target_sentence", "indices_target_sentence")
STRATEGY = "sensedrift_strategy"
SAMPLED = "sensedrift_sampled"
SET_ASIDE = "sensedrift_excluded"
ERA_PLACE = "sensedrift_era"
"""Counts the groupings in their order, where their names and years would suggest another."""

_COLUMNS: dict[str, Wanted] = {
    "uses": ["context", IDENTIFIER, TOKEN],
    "judgments": [VALUE, FIRST + BOTH + INSTANCE],
    "instances": [FIRST + BOTH],
    "choices": [IDENTIFIER, "identifier_sense", "annotator"],
    "definitions": ["identifier_sense", "description_sense"],
    "clusters": [IDENTIFIER, ("cluster", "label")],
    "controls": ["annotator", "question", "expected", "answer"],
    "annotators": ["annotator", "excluded"],
}
_NAMED = re.compile(
    r"(?:(?P<word>.+)[_ -])?(?:(?P<uses>uses)|(?P<instances>instances)"
    r"|(?P<judgments>judge?ments|annotations)|judge?ments_senses|labels_senses|senses)",
    re.IGNORECASE,
)
_VERSION = re.compile(
    r"^(?:copy of|kopie von) | ?\(\d+\)$"
    r"|(?:^|[ _-]+)(?:copy|kopie|corrected|korrigiert|revised|final|v\d+|annotated|annotiert"
    r"|done|fertig|filled|ausgef(?:ü|ue)llt|\d{4}-\d\d-\d\d"
    r"|(?:sheet|book|tabelle|mappe|round|runde|batch) ?\d+)(?![^\W_])",
    re.IGNORECASE,
)
_BATCH_NAME = re.compile(r"^(?:.+_)?instances[_ -]+", re.IGNORECASE)
_MAJORITY = re.compile(r"maj_\d+")


@dataclass(frozen=True)
class WugFile:
    kind: str
    source: Source
    sheet: Sheet
    annotator: str | None = None
    """Who judged, as the user says, in case it has no column for that."""

    @cached_property
    def source_id(self) -> int:
        """What its uses remember of its path."""
        return stable_hash(self.source.label)

    @cached_property
    def word(self) -> str:
        """What the file's name or folder calls its target."""
        name = self.source.name
        if named := _NAMED.fullmatch(name.stem):
            if named["word"] and named["word"].lower() not in ("judgments", "judgements", "labels"):
                return named["word"]
            if self.kind != "clusters":
                return name.parent.name
            if _MAJORITY.fullmatch(name.parent.name):
                return name.parent.parent.name
        return name.stem

    def signature(self, targets: Iterable[str]) -> str:
        """Who the file is named after, if anyone: kim, in `kim_v2` or `bank_instances_kim`."""
        stem = _VERSION.sub("", self.source.name.stem).strip(" _-")
        if _NAMED.fullmatch(stem):
            return ""
        stem = _BATCH_NAME.sub("", stem)
        for target in sorted(targets, key=len, reverse=True):
            name = "[ _-]".join(map(re.escape, target.split()))
            stem = re.sub(f"(?i)^{name}(?:[ _-]+|$)|[ _-]+{name}$", "", stem)
        return stem

    @property
    def unsigned(self) -> bool:
        """Whether it holds judgments, and only its name could tell whose."""
        return self.kind == "judgments" and not (self.annotator or self.column(ANNOTATOR))

    def column(self, names: Sequence[str]) -> str:
        """The key of the first of these columns that the file has, or an empty string."""
        return next((name for name in names if name in self.sheet.columns), "")

    def extra_columns(self, *read: str) -> Callable[[Row], Extra]:
        """A function that gives a row's cells outside the columns that were `read`."""
        rest = [(key, name) for key, name in self.sheet.columns.items() if key not in read]
        return lambda row: {name: row.cells[key] for key, name in rest}

    def parsed[T](self, parse: Callable[[Row], T], problems: Problems) -> Iterator[T]:
        for row in self.sheet.rows:
            try:
                yield parse(row)
            except BadRow as cause:
                problems.add(self.source.label, row.line, cause)


def cell(row: Row, key: str) -> str:
    return row.cells.get(key, "").strip()


def read_files(
    sources: Iterable[Source], encoding: str | None = None, annotator: str | None = None
) -> list[WugFile]:
    """The files that hold WUG data. Statistics, plots, licences and the like are passed over."""
    files = [replace(file, annotator=annotator) for s in sources if (file := _read(s, encoding))]
    if not any(file.sheet.rows for file in files):
        raise SensedriftError(
            "There are no uses, judgments or clusters in these files.",
            "They need columns such as identifier, context and indexes_target_token, "
            "or identifier1, identifier2, annotator and judgment. Save a workbook as CSV first.",
        )
    return files


def _read(source: Source, encoding: str | None) -> WugFile | None:
    if source.suffix not in (".csv", ".tsv", ".txt", ".tab", ""):
        return None
    text = read_text(source, encoding)
    kind = next((kind for kind, wanted in _COLUMNS.items() if find_header(text, wanted)), None)
    named = _NAMED.fullmatch(source.name.stem)
    if kind not in ("uses", "judgments", "clusters") and named and text.strip():
        # A file that is named for its kind must not be passed over for a misspelt column.
        kind = next((k for k in ("uses", "judgments", "instances") if named[k]), kind)
    # In DWUG DE Sense these pairs only repeat the gold senses, with 0 for "different".
    if kind is None or (kind == "judgments" and _MAJORITY.fullmatch(source.name.parent.name)):
        return None
    file = WugFile(kind, source, read_table(text, source.label, _COLUMNS[kind]))
    if kind == "uses" and file.sheet.quoted and file.sheet.separator == "\t":
        return _better_fit(file, text)
    return file


def names_pairs(source: Source) -> bool:
    """Whether it is a table of pairs or their judgments, by its beginning."""
    return find_header(glimpse(source), [FIRST + BOTH + INSTANCE]) is not None


def _better_fit(quoted: WugFile, text: str) -> WugFile:
    """Contexts can look quoted by chance. Their offsets tell whether the marks are text."""

    def fitting(file: WugFile) -> int:
        sentence = file.column(SENTENCE)
        rows = file.sheet.rows
        return sum(cell(row, sentence).endswith(f":{len(row.cells['context'])}") for row in rows)

    try:
        sheet = read_table(text, quoted.source.label, _COLUMNS["uses"], quoted=False)
    except SensedriftError:
        return quoted
    return max(quoted, WugFile("uses", quoted.source, sheet), key=fitting)


def workbook_notes(sources: Iterable[Source]) -> list[str]:
    books = [source for source in sources if source.suffix in (".xlsx", ".xls", ".ods")]
    return [f"{book.label} was not read. If it holds judgments, save it as CSV." for book in books]


def is_gold(folder: str) -> bool:
    return bool(_MAJORITY.fullmatch(folder)) or folder.lower().startswith("gold")

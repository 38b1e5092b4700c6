"""Files to indexed batches of documents: the part of an import that runs on every core."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from sensedrift.core.corpus.dates import year_in_name
from sensedrift.core.corpus.documents import Details, Document
from sensedrift.core.corpus.formats.options import Options
from sensedrift.core.corpus.formats.recognition import READERS, recognise
from sensedrift.core.corpus.index import Index, build_index
from sensedrift.core.errors import SensedriftError
from sensedrift.core.files.sources import Source
from sensedrift.core.garbage import without_cycle_collection
from sensedrift.core.seeds import stable_hash

BATCH_CHARACTERS = 6_000_000
LARGE_FILE_CHARACTERS = 32_000_000
"""A file with more text is streamed by one process, which hands out its documents."""

_BATCH_SENTENCES = 500_000  # with one more document, still below 2 ** SENTENCE_BITS
_OVERHEAD = 100  # so that a table of very short texts makes no larger batches
_XML = (".xml", ".tei", ".tcf")
_ONE_WORK_A_FILE = ("text", "tei", "tcf")


@dataclass(frozen=True, slots=True)
class File:
    source: Source
    listed: Details
    """From a metadata table. It overrules the file."""
    grouping: str
    """Its era, should it turn out to be undated sentences, one a line."""
    whole_era: bool
    """Whether it would be all of that era, and not one work among several."""
    fingerprint: int
    format: str | None = None
    """The one that the user named for it at an earlier import."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A document as the store lists it."""

    key: int
    """A hash of its text and its own date, so the same wherever the file lies."""
    digest: int
    """A hash of its text alone."""
    file: File
    details: Details
    stated: Details
    """Those that a later import may correct: the metadata table's, and a row's own."""
    header: Details
    """Those that a file of one work gives itself."""
    sentences: int
    pooled: bool
    """Whether it is an era's undated sentences, which may be from any number of works."""


@dataclass(frozen=True, slots=True)
class Ending:
    """A file has been read to its end, or to `problem`."""

    file: File
    problem: str | None = None
    partly: bool = False
    """Whether the problem concerns only some of its documents."""
    one_work: bool = False


Item = tuple[Entry, Document] | Ending


@dataclass
class Batch:
    entries: list[Entry] = field(default_factory=list)
    index: Index | None = None
    endings: list[Ending] = field(default_factory=list)
    too_large: list[File] = field(default_factory=list)

    @property
    def weight(self) -> int:
        """Roughly the bytes that it was read from."""
        return max(column.nbytes for column in self.index.sentences.columns) if self.index else 0


def is_large(file: File) -> bool:
    """Whether its size alone shows it. Most of an XML file may be markup."""
    return file.source.size > 2 * LARGE_FILE_CHARACTERS and file.source.suffix not in _XML


@without_cycle_collection()
def read_files(files: Sequence[File], options: Options) -> list[Batch]:
    """Each file is read whole or not at all."""
    too_large: list[File] = []

    def whole(file: File) -> list[Item]:
        found: list[Item] = []
        characters = 0
        for item in items(file, options):
            if isinstance(item, Ending) and item.problem and not item.partly:
                return [item]
            found.append(item)
            characters += _size(item)
            if characters > LARGE_FILE_CHARACTERS:
                too_large.append(file)
                return []
        return found

    groups = batched(item for file in files for item in whole(file))
    return [*(indexed(group, options.language) for group in groups), Batch(too_large=too_large)]


def items(file: File, options: Options) -> Iterator[Item]:
    try:
        format = recognise(file.source, replace(options, format=options.format or file.format))
        named, one_work = _from_name(file, format), format in _ONE_WORK_A_FILE
        count, foreign = 0, set()
        for document in READERS[format](file.source, options):
            own = document.details.over(named)
            if own.language not in (None, options.language):
                foreign.add(str(own.language))
                continue
            count += 1
            digest = stable_hash("\n".join([sentence.text for sentence in document.sentences]))
            key = document_key(own, digest)
            details = file.listed.over(own)
            stated = file.listed.over(Details() if one_work else document.details)
            header = document.details if one_work else Details()
            size, pooled = len(document.sentences), file.whole_era and named.grouping is not None
            yield Entry(key, digest, file, details, stated, header, size, pooled), document
    except SensedriftError as error:
        yield Ending(file, str(error))
        return
    problem = None if count else f"{file.source.label} holds no text."
    if foreign:
        problem = (
            f"{file.source.label} has text in {', '.join(sorted(foreign))}, not "
            f"{options.language}. Import that into another data set, with --name and --lang."
        )
    yield Ending(file, problem, partly=bool(count and foreign), one_work=one_work)


def document_key(details: Details, digest: int) -> int:
    return stable_hash(details.year, details.grouping, digest)


def _from_name(file: File, format: str) -> Details:
    name = file.source.name
    if format in ("tei", "tcf"):  # whose names often carry the year of a later edition
        return Details(title=name.stem)
    year = year_in_name(name)
    undated_lines = format == "lines" and not (year or file.listed.year)
    return Details(year, name.stem, grouping=file.grouping if undated_lines else None)


def batched(stream: Iterable[Item]) -> Iterator[list[Item]]:
    group: list[Item] = []
    characters = sentences = 0
    for item in stream:
        if not isinstance(item, Ending):
            if characters >= BATCH_CHARACTERS or sentences >= _BATCH_SENTENCES:
                yield group
                group, characters, sentences = [], 0, 0
            characters, sentences = characters + _size(item), sentences + item[0].sentences
        group.append(item)
    if group:
        yield group


@without_cycle_collection()
def indexed(group: Sequence[Item], language: str) -> Batch:
    documents = [item for item in group if not isinstance(item, Ending)]
    sentences = [sentence for _, document in documents for sentence in document.sentences]
    return Batch(
        [entry for entry, _ in documents],
        build_index(sentences, language) if sentences else None,
        [item for item in group if isinstance(item, Ending)],
    )


def _size(item: Item) -> int:
    return (
        0 if isinstance(item, Ending) else _OVERHEAD + sum(len(s.text) for s in item[1].sentences)
    )

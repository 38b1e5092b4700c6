"""Tables with a text in each row: CSV, TSV, JSON Lines and Parquet."""

import json
from collections.abc import Iterable, Iterator, Mapping

from sensedrift.core.corpus import fields
from sensedrift.core.corpus.documents import Document, in_parts
from sensedrift.core.corpus.formats.options import Options
from sensedrift.core.corpus.formats.plain import sentences_of
from sensedrift.core.errors import SensedriftError
from sensedrift.core.files.decoding import MOST_LINE_CHARACTERS, glimpse, read_lines, read_text
from sensedrift.core.files.sources import Source
from sensedrift.core.files.tables import column_key, stream_table

Record = Mapping[str, object]
_METADATA = ("meta", "metadata")
"""Fields that may hold JSON as a string."""


def text_columns(options: Options) -> tuple[str, ...]:
    return (column_key(options.text_column),) if options.text_column else fields.TEXT


def read_delimited(source: Source, options: Options) -> Iterator[Document]:
    lines, remedy = read_lines(source, options.encoding), "Name the one of text with --text-column."
    rows = stream_table(lines, source.label, [text_columns(options)], remedy)
    return _documents((row.cells for row in rows), source, options)


def read_json_lines(source: Source, options: Options) -> Iterator[Document]:
    return _documents(_json_records(source, options), source, options)


def read_parquet(source: Source, options: Options) -> Iterator[Document]:
    return _documents(_parquet_records(source, options), source, options)


def _json_records(source: Source, options: Options) -> Iterator[Record]:
    """An object on each line, or one array of objects."""
    lines = (
        (n, line) for n, line in enumerate(read_lines(source, options.encoding), 1) if line.strip()
    )
    array = glimpse(source, options.encoding).lstrip().startswith("[")
    for number, text in [(1, read_text(source, options.encoding))] if array else lines:
        parsed = _parsed(text)
        for record in parsed if array and isinstance(parsed, list) else [parsed]:
            if not isinstance(record, dict):
                raise SensedriftError(
                    f"{source.label}, line {number}: this is no JSON object or array of them.",
                    "Give each text as one object on a line of its own.",
                )
            yield _flattened(record, options)


def _flattened(record: Record, options: Options) -> Record:
    """A nested year, such as an edition's, must not overrule the record's own date."""
    values = (_parsed(v) if k in _METADATA and isinstance(v, str) else v for k, v in record.items())
    if not (nested := [value for value in values if isinstance(value, dict)]):
        return record
    dated = any(value and column_key(key) in fields.DATE for key, value in record.items())
    unwanted = fields.YEAR if dated and not options.year_column else ()
    found = {k: v for part in nested for k, v in part.items() if column_key(k) not in unwanted}
    return {**found, **record}


def _parsed(text: str) -> object:
    try:
        value = json.loads(text, strict=False)
        if "\\ud" in text.lower():  # half of an escaped surrogate pair is no character
            return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    except (ValueError, RecursionError):
        return None
    return value


def _parquet_records(source: Source, options: Options) -> Iterator[Record]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    with source.open() as stream:
        try:
            file = pq.ParquetFile(stream)
            groups = map(file.metadata.row_group, range(file.num_row_groups))
            if any(g.total_byte_size > MOST_LINE_CHARACTERS * max(1, g.num_rows) for g in groups):
                raise SensedriftError(
                    f"{source.label} has rows past the limit of {MOST_LINE_CHARACTERS:,} bytes.",
                    "Break their texts into several rows.",
                )
            for batch in file.iter_batches(256):
                yield from (_flattened(record, options) for record in batch.to_pylist())
        except (pa.ArrowException, ValueError) as error:
            raise SensedriftError(
                f"{source.label} cannot be read as Parquet: {error}", "Write it again."
            ) from error


def _documents(records: Iterable[Record], source: Source, options: Options) -> Iterator[Document]:
    names = text_columns(options)
    for number, record in enumerate(records):
        record = {column_key(name): value for name, value in record.items()}
        if number == 0 and record.keys().isdisjoint(names):
            raise _no_column(source, record, options.text_column or "text", "--text-column")
        for detail, name in options.columns.items() if number == 0 else ():
            if column_key(name) not in record:
                raise _no_column(source, record, name, f"--{detail}-column")
        cells = (record[name] for name in names if record.get(name) is not None)
        if text := fields.written(next(cells, None), "\n"):
            details = fields.details_from(record, options.columns)
            yield from in_parts(details, sentences_of(text, options.language))


def _no_column(source: Source, record: Record, name: str, option: str) -> SensedriftError:
    return SensedriftError(
        f"{source.label} has no column '{name}'.",
        f"Name one of these with {option}: {', '.join(record)}.",
    )

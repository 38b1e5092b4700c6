"""Telling a file's format from its name and its beginning."""

import re
from collections.abc import Callable, Iterator

from sensedrift.core.corpus import fields, metadata
from sensedrift.core.corpus.documents import Document
from sensedrift.core.corpus.formats import (
    coha,
    conllu,
    lines,
    plain,
    tabular,
    tcf,
    tei,
    tei_header,
    vrt,
    xml,
)
from sensedrift.core.corpus.formats.options import Options
from sensedrift.core.errors import SensedriftError
from sensedrift.core.files.decoding import glimpse
from sensedrift.core.files.sources import Source
from sensedrift.core.files.tables import find_header

READERS: dict[str, Callable[[Source, Options], Iterator[Document]]] = {
    "text": plain.read,
    "lines": lines.read,
    "table": tabular.read_delimited,
    "jsonl": tabular.read_json_lines,
    "parquet": tabular.read_parquet,
    "tei": tei.read,
    "tcf": tcf.read,
    "conllu": conllu.read,
    "vrt": vrt.read,
    "coha": coha.read,
}
TABLE_SUFFIXES = (".csv", ".tsv", ".tab")

_BY_SUFFIX = {".parquet": "parquet", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}
_BY_SUFFIX |= {".conllu": "conllu", ".vrt": "vrt", ".vert": "vrt", ".tcf": "tcf"}
_ABOUT_THE_CORPUS = re.compile(r"(?i)(read_?me|licen[cs]e|copying|changelog|citation)([-.]\S*)?")
_NOT_PLAIN_TEXT = re.compile(
    r"\.(pdf|docx?|odt|rtf|epub|mobi|x?html?|xlsx?|ods|tar|tgz|7z|rar|bz2|xz|zst|png|jpe?g|gif|"
    r"tiff?|svg|mp[34]|wav|py|r|sh|js|css|xslt?|xsd|rng|dtd|ya?ml|toml|bib|duckdb|wal|lock|log)"
)
_CONTROL_CHARACTER = re.compile(r"[\x01-\x03\x0e-\x12]")


def recognise(source: Source, options: Options) -> str:
    """A key of `READERS`. Raises for a file that is no corpus text."""
    if _ABOUT_THE_CORPUS.fullmatch(source.name.stem):
        raise SensedriftError(f"{source.label} is about the corpus, not part of it.")
    if format := options.format or _BY_SUFFIX.get(source.suffix):
        return format
    if _NOT_PLAIN_TEXT.fullmatch(source.suffix):
        raise SensedriftError(
            f"{source.label} is in no format that can be read.",
            "Save it as plain text, or pack it as a zip archive if it is another kind of archive.",
        )
    head = glimpse(source, options.encoding)
    if len(_CONTROL_CHARACTER.findall(head)) > len(head) / 100 + 2:
        raise SensedriftError(f"{source.label} is not text.", "Save it as plain text.")
    if source.suffix in TABLE_SUFFIXES and not conllu.recognises(head):
        return "table"
    if head.lstrip().startswith("<") and (format := _markup(source, head)):
        return format
    if coha.recognises(source.name, head):
        return "coha"
    if conllu.recognises(head):
        return "conllu"
    if re.match(r'\s*\{\s*"', head):
        return "jsonl"
    if find_header(head, [options.year_column or fields.YEAR, tabular.text_columns(options)]):
        return "table"
    if vrt.is_resaved(head):
        raise SensedriftError(
            f"{source.label} has words and their tags, but not between plain tabs.",
            "A spreadsheet may have saved it: import the file as the tagger wrote it.",
        )
    if vrt.has_only_columns(head):
        return "vrt"
    return "lines" if lines.recognises(source.name, head) else "text"


def is_metadata(source: Source, options: Options) -> bool:
    """Whether it is a table that lists files and holds no texts."""
    if source.suffix not in TABLE_SUFFIXES:
        return False
    head = glimpse(source, options.encoding)
    has_texts = find_header(head, [tabular.text_columns(options)])
    return not has_texts and find_header(head, metadata.wanted_columns(options)) is not None


def stated_language(source: Source, options: Options) -> str | None:
    """The language that a file gives for its first document."""
    try:
        format = recognise(source, options)
        if format in ("tei", "tcf"):
            return tei_header.details(xml.parse(source, options.encoding)).language
        if format in ("text", "lines", "coha"):
            return "en" if format == "coha" else None
        return next((d.details.language for d in READERS[format](source, options)), None)
    except SensedriftError:  # reported when the file's turn comes
        return None


def _markup(source: Source, head: str) -> str | None:
    if re.search(r"<(\w+:)?(D-Spin|TextCorpus)\b", head):
        return "tcf"
    if re.search(r"<(\w+:)?(TEI|teiCorpus)\b", head):
        return "tei"
    if vrt.recognises(head):
        return "vrt"
    if source.suffix == ".xml" or head.lstrip().startswith(("<?xml", "<!DOCTYPE", "<html")):
        raise SensedriftError(
            f"{source.label} is markup, but not TEI, TCF or VRT.", "Save it as plain text."
        )
    return None

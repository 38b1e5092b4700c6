"""The names under which tables, attributes and comments give a document's details."""

import unicodedata
from collections.abc import Mapping

from sensedrift.core.corpus.dates import year_of
from sensedrift.core.corpus.documents import Details
from sensedrift.core.corpus.languages import declared_language
from sensedrift.core.corpus.sentences import tidy
from sensedrift.core.files.tables import column_key

# Each in order of preference.
TEXT = ("text", "full_text", "fulltext", "body", "content", "sentence", "context", "inhalt", "satz")
DATE = (
    *("firstpublication", "first_publication", "year", "jahr", "datecreated", "date_created"),
    *("publication_year", "pub_year", "date", "datum", "publication_date", "pub_date", "pubdate"),
    *("published", "published_at", "datefrom"),
    *("erscheinungsjahr", "entstehungsjahr", "year_of_publication"),
)
YEAR = (*DATE, "created", "created_at", "timestamp")  # These may be those of a crawl.
TITLE = ("title", "titel", "headline", "fname", "id", "textid", "text_id", "doc_id")
AUTHOR = (
    *("author", "authors", "autor", "autorin", "autoren", "verfasser", "verfasserin"),
    *("writer", "creator", "speaker"),
)
GENRE = ("genre", "text_type", "texttype", "textsorte", "gattung", "category", "rubrik", "section")
GROUPING = ("grouping", "era", "period")
LANGUAGE = ("language", "lang", "sprache")
_MISSING = ("NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None")
"""What R, pandas, SQL and spreadsheets write for an empty cell."""


def written(value: object, between: str) -> str:
    """A cell as text. JSON and Parquet may hold a list, an object or bytes."""
    if isinstance(value, dict):
        value = next((value[key] for key in (*TEXT, "name") if key in value), None)
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    if isinstance(value, list):
        return between.join(filter(None, (written(item, between) for item in value)))
    text = "" if value is None else str(value)
    return "" if text.strip() in _MISSING else text


def details_within(
    outer: Details, fields: Mapping[str, object], columns: Mapping[str, str]
) -> Details:
    """Of a text whose attributes or comments add to `outer`. Its vague date takes no other's year.

    `columns` count where it has such a field, since they may be meant for a metadata table.
    """
    names = {*map(column_key, fields)}
    named = {detail: name for detail, name in columns.items() if column_key(name) in names}
    dated = "year" in named or not names.isdisjoint(DATE)
    return details_from(fields, named).over(outer._replace(year=None) if dated else outer)


def details_from(fields: Mapping[str, object], columns: Mapping[str, str] | None = None) -> Details:
    """`columns` names the field of a detail, in place of the usual names."""
    values = {column_key(name): value for name, value in fields.items()}

    def first(detail: str, usual: tuple[str, ...]) -> str | None:
        names = [column_key(columns[detail])] if columns and detail in columns else usual
        texts = (tidy(written(values[name], "; ")) for name in names if name in values)
        return unicodedata.normalize("NFC", next(filter(None, texts), "")) or None

    return Details(
        year_of(first("year", YEAR if values.keys().isdisjoint(DATE) else DATE)),
        first("title", TITLE),
        first("author", AUTHOR),
        first("genre", GENRE),
        first("grouping", GROUPING),
        declared_language(first("language", LANGUAGE)),
    )

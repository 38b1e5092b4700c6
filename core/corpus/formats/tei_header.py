"""A document's details from a TEI header, which TCF files embed as well."""

import re
from collections.abc import Iterable, Iterator

from sensedrift.core.corpus.dates import year_of
from sensedrift.core.corpus.documents import Details
from sensedrift.core.corpus.formats.xml import Element, name, text
from sensedrift.core.corpus.languages import declared_language

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_SENT = ".//{*}correspDesc/{*}correspAction[@type='sent']"
_OF_A_PLAY = ("written", "print", "premiere")
_OF_A_VISIT = re.compile(r"(?i)access|retriev|download")
_NOT_OF_THE_TEXT = {
    "author",
    "editor",
    "person",
    "acquisition",
    "provenance",
    "binding",
    "additional",
}
_GENRE_SIGNS = (r"main\b", r"genre|gattung|text.?(type|sort)|\bform\b")  # best first


def details(root: Element) -> Details:
    header = next(root.iter("{*}teiHeader"), None)
    languages = [e.get(_XML_LANG) or e.get("lang") for e in root.iter("{*}text", "{*}TextCorpus")]
    languages = [*languages[:1], root.get(_XML_LANG)]
    if header is None:
        return Details(language=next(filter(None, map(declared_language, languages)), None))
    # The root's language may be only that of the header.
    used = sorted(header.iter("{*}language"), key=_usage, reverse=True)
    languages.insert(-1, used[0].get("ident") if used else None)
    titles = header.iterfind(".//{*}fileDesc/{*}titleStmt/{*}title")
    authors = header.iterfind(".//{*}fileDesc/{*}titleStmt/{*}author")
    senders = header.iterfind(f"{_SENT}/{{*}}persName")
    return Details(
        year=_year_in(header),
        title=next(filter(None, map(text, titles)), None),
        author=_people(authors) or _people(senders),
        genre=_genre(header),
        language=next(filter(None, map(declared_language, languages)), None),
    )


def _usage(language: Element) -> int:
    return int(share) if re.fullmatch(r"[0-9]{1,3}", share := language.get("usage", "")) else 0


def _year_in(header: Element) -> int | None:
    """From the best kind of date that it has. If that is a span, no later edition stands in."""
    for kind in _dates(header):
        if dates := [
            date for date in kind if re.search(r"\d", text(date) + " ".join(_stated(date)))
        ]:
            return next(filter(None, map(_year, dates)), None)
    return None


def _dates(header: Element) -> Iterator[Iterable[Element]]:
    """By kind, the best first. A date outside these says when the file was made, not the text."""
    dates = header.findall(".//{*}sourceDesc//{*}date")
    first = [date for date in dates if date.get("type") == "firstPublication"]
    yield header.iterfind(f"{_SENT}/{{*}}date")
    yield sorted(first, key=lambda date: "subtype" in date.attrib)
    yield (date for date in dates if _within(date, "firstEdition"))
    yield header.iterfind(".//{*}profileDesc/{*}creation//{*}date")
    yield header.iterfind(".//{*}sourceDesc//{*}origDate")
    events = [*dates, *header.xpath("../*[local-name()='standOff']//*[local-name()='event']")]
    yield (event for kind in _OF_A_PLAY for event in events if event.get("type") == kind)
    yield (
        date
        for date in dates
        if not _within(date, "digitalSource")
        and not _OF_A_VISIT.search(date.get("type", ""))
        and _NOT_OF_THE_TEXT.isdisjoint(map(name, date.iterancestors()))
    )


def _within(date: Element, kind: str) -> bool:
    return any(above.get("type") == kind for above in date.iterancestors())


def _stated(date: Element) -> list[str]:
    """When it is, from when, and until when."""
    keys = ("when",), ("from", "notBefore"), ("to", "notAfter")
    return [" ".join(date.get(key, "") for key in some).strip() for some in keys]


def _year(date: Element) -> int | None:
    when, first, last = _stated(date)
    return year_of(when) or year_of(text(date)) or year_of(first and last and f"{first} {last}")


def _people(named: Iterable[Element]) -> str | None:
    return "; ".join(filter(None, map(_person, named))) or None


def _person(author: Element) -> str:
    surname, forenames = (
        " ".join(map(text, author.iter(*tags)))
        for tags in (["{*}surname"], ["{*}forename", "{*}nameLink"])
    )
    return ", ".join(filter(None, (surname, forenames))) or text(author)


def _genre(header: Element) -> str | None:
    """Keywords count only where they say that they name one: most give subjects."""
    labels = [*header.iter("{*}classCode"), *header.iterfind(".//{*}keywords//{*}term")]

    def kind(label: Element) -> str:
        return " ".join([*label.attrib.values(), *label.getparent().attrib.values()]).lower()

    found = (
        text(label) for sign in _GENRE_SIGNS for label in labels if re.search(sign, kind(label))
    )
    return next(filter(None, found), None)

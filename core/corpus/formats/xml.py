"""Parsing XML so that it reaches nothing outside its own file."""

from typing import Any

from lxml import etree

from sensedrift.core.errors import SensedriftError
from sensedrift.core.files.sources import Source

Element = Any
MOST_TAGS = 16_000_000
"""Each takes over a hundred bytes of memory, however short it is in the file."""


class _NothingOutside(etree.Resolver):
    """Told to pass over ids, which may repeat, libxml2 asks for the DTD despite `load_dtd`."""

    def resolve(self, url: str, public_id: str, context: object) -> object:
        return self.resolve_string("", context)


def parse(source: Source, encoding: str | None = None) -> Element:
    """libxml2 itself refuses nesting past 256 levels and entities that blow up."""
    data = source.read().lstrip(b" \t\r\n")
    if data.count(b"<") > MOST_TAGS:
        raise SensedriftError(
            f"{source.label} is past the limit of {MOST_TAGS:,} tags.",
            "Split it into smaller files.",
        )
    try:
        parser = etree.XMLParser(
            encoding=encoding,
            resolve_entities="internal",
            load_dtd=False,
            no_network=True,
            remove_comments=True,
            remove_pis=True,
            collect_ids=False,
        )
        parser.resolvers.add(_NothingOutside())
        return etree.fromstring(data, parser)
    except (etree.XMLSyntaxError, LookupError) as error:
        raise SensedriftError(
            f"{source.label} cannot be read as XML: {getattr(error, 'msg', error)}.",
            "Repair it there. External entities and nesting past 256 levels are refused.",
        ) from error


def name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())

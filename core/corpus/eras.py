"""Eras as users write them."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import pairwise

from sensedrift.core.errors import SensedriftError
from sensedrift.core.records import Era

_YEARS = re.compile(r"(\d{3,4})(s?)(?:\s*(?:[-‐–—−:/]+|\.\.+|to)\s*(\d{2,4})(s?))?")
_EXAMPLE = "Write eras like this: early=1830-1859 late=1980-2009."


def parse_eras(texts: Iterable[str], groupings: Collection[str] = ()) -> list[Era]:
    """From `early=1830-1859`, `1830-59`, `1980s` or `early=corpus1`. Years come out in order."""
    eras = [era for text in texts for era in _eras(text, groupings)]
    if not eras:
        raise SensedriftError("No era was given.", _EXAMPLE)
    for values in ([era.name for era in eras], [era.grouping for era in eras if era.grouping]):
        if twice := [value for value in values if values.count(value) > 1]:
            raise SensedriftError(f"'{twice[0]}' stands in two eras.", "Give each only once.")
    spans = sorted((era.first_year or 0, era.last_year or 0, i) for i, era in enumerate(eras))
    for (_, last, one), (first, _, other) in pairwise(spans):
        if 0 < first <= last:
            raise SensedriftError(
                f"The eras {eras[one].label} and {eras[other].label} overlap.",
                "Both years of a range belong to it, so end one before the next begins.",
            )
    return eras if any(era.grouping for era in eras) else [eras[i] for *_, i in spans]


def words_of(line: str) -> list[str]:
    """The eras in one typed line, whatever spaces surround `=` and the dashes."""
    line = re.sub(r"(?<=[\ds])\s+to\s+(?=\d)", "-", line)
    return re.sub(r"\s*([=‐–—−-])\s*", r"\1", line).replace(",", " ").replace(";", " ").split()


def written(era: Era) -> str:
    """As `parse_eras` reads it."""
    value = era.grouping or f"{era.first_year}-{era.last_year}"
    return value if era.name == value else f"{era.name}={value}"


def _eras(text: str, groupings: Collection[str]) -> list[Era]:
    """Several eras may have been quoted as one word. Or else the spaces are in a name."""
    if text.strip() not in groupings and len(words := words_of(text)) > 1:
        with suppress(SensedriftError):
            return [_era(word, groupings) for word in words]
    if text.count("=") > 1:
        raise SensedriftError(f"'{text}' is more than one era.", _EXAMPLE)
    return [_era(text, groupings)]


def _era(text: str, groupings: Collection[str]) -> Era:
    name, _, value = (part.strip() for part in text.strip(" ,;").rpartition("="))
    if value in groupings:
        return Era(name or value, grouping=value)
    if not (years := _YEARS.fullmatch(value)):
        known = f" The data's groupings are {', '.join(sorted(groupings))}." if groupings else ""
        raise SensedriftError(f"'{text}' is no range of years.", _EXAMPLE + known)
    first, decade, last, last_decade = years.groups()
    if last is None:
        last, last_decade = first, decade
    end = int(first[: max(0, len(first) - len(last))] + last) + (9 if last_decade else 0)
    if not 0 < int(first) <= end:
        raise SensedriftError(f"'{text}' ends before it begins.", _EXAMPLE)
    return Era(name or value, int(first), end)

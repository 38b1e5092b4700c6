"""Years, read from dates and file names. Where there is doubt there is no year."""

import re
import unicodedata
from pathlib import PurePosixPath

_YEAR = re.compile(r"(?<!\d)(1\d{3}|20\d\d)(?:(?:0[1-9]|1[0-2])[0-3]\d)?(?!\d)")
COHA_NAME = re.compile(r"(?P<genre>fic|mag|news|nf|acad|tvm?)_(?P<year>\d{4})_\d+", re.IGNORECASE)
_DECADE = r"\d{3}0(?:['’]?s|er)(?![a-z])"
_NO_YEAR = re.compile(rf"{_DECADE}|^pg\d+|^\d+-0$")  # the last two are Project Gutenberg's numbers
_SPAN = re.compile(
    rf"{_DECADE}|\b(?:before|after|vor|nach|bis|ante|post)\s+\d{{4}}"
    r"|^\D*\d{4}\s?[-–/]\s?(?:1[3-9]|[2-9]\d|00)\D*$",  # 1850-99, where 1850-12 is a month
    re.IGNORECASE,
)
_EARLIEST_IN_A_NAME = 1400  # below it, four digits are more likely a serial number


def year_of(date: object) -> int | None:
    """The one year in `1850`, `[1850]`, `3.5.1850`, `May 3, 1850`, `1,850` or `18500503`."""
    text = unicodedata.normalize("NFKC", str(date)).strip()
    if re.fullmatch(r"[12][.,]\d{3}0*[eE]\+?0*3", text):  # with fewer digits it may be rounded
        text = text[:5]
    if whole := re.fullmatch(r"([12])[,.'’\s]?(\d{3})(?:[.,]0+)?|([5-9]\d\d)", text):
        year = int("".join(whole.groups("")))
        return year if year < 2100 else None
    text = re.sub(r"\d\d:\d\d(?::\d\d)?(?:\.\d+)?(?:\s?[+-]\d{4})?", "", text)
    return None if _SPAN.search(text) else _only({int(year) for year in _YEAR.findall(text)})


def year_in_name(name: PurePosixPath) -> int | None:
    """The one year in a file's name, or that a folder above it is named."""
    if coha := COHA_NAME.match(name.stem):
        return int(coha["year"])
    stem = _NO_YEAR.sub("", name.stem)
    years = {year for year in map(int, _YEAR.findall(stem)) if year >= _EARLIEST_IN_A_NAME}
    if any(stem.startswith(str(year)) for year in years):
        return _only(years)
    # In 1850/article_1955.txt, the second may be a serial number.
    folders = {int(part) for part in name.parent.parts if re.fullmatch(r"1[4-9]\d\d|20\d\d", part)}
    decades = {year // 10 * 10 for year in years}
    return _only(years | (folders - decades))


def _only(years: set[int]) -> int | None:
    return years.pop() if len(years) == 1 else None

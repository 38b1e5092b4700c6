"""Undoing the printed page: wrapped lines, words broken across them, and page marks."""

import re
from collections import Counter
from functools import cache

import regex

from sensedrift.core.corpus.lemmas import is_known

_PAGE_MARK = r"\[(?:\[?[\w.]{0,8}\]?/)?\d{4}\]"
_ANY_PAGE_MARK = re.compile(_PAGE_MARK)
_PAGE_BREAK = re.compile(rf"^[ \t]*{_PAGE_MARK}[ \t]*$|\f", re.MULTILINE)
_INLINE_PAGE_MARK = re.compile(r"\[\[?\w{1,8}\]?/\d{4}\]")
_HYPHENS = ("-", "¬", "⸗", "\u2010", "\u00ad", "=")
_LAST_WORD = re.compile(r"[\w\u0300-\u036f]+\Z")
_FIRST_WORD = re.compile(r"[\w\u0300-\u036f]+")
_CHAIN_END = re.compile(r"[^\w\u0300-\u036f-]|--|-$")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー\u3001-\u301f！（），：；？]{2}")
_LONGEST_WORD = 64
_WIDEST_WRAPPED_LINE = 140
# "vier- oder sechseckig", "pre- and post-war"
_AFTER_A_HANGING_HYPHEN = {"und", "oder", "vnd", "als", "bis", "noch", "sowie", "and", "or", "nor"}


def paragraphs(text: str) -> list[list[str]]:
    """The lines of each paragraph of a plain text."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\f" in text or _ANY_PAGE_MARK.search(text):
        text = _INLINE_PAGE_MARK.sub("", _without_page_breaks(text))
    lines = [line.strip() for line in text.split("\n")]
    long = sum(len(line) for line in lines if len(line) > _WIDEST_WRAPPED_LINE)
    wrapped = long < len(text) / 2
    found: list[list[str]] = []
    previous = ""
    for line in lines:
        if line and previous and (wrapped or line[0].islower() or previous.endswith(_HYPHENS)):
            found[-1].append(line)
        elif line:
            found.append([line])
        previous = line
    return found


def _without_page_breaks(text: str) -> str:
    pages = [page for page in map(str.strip, _PAGE_BREAK.split(text)) if page]
    return "".join(page + ("\n\n" if page[-1] in '.!?"”«“' else "\n") for page in pages)


def unwrapped(found: list[list[str]], language: str) -> list[str]:
    """Each paragraph as one line. A hyphen at a line's end stays if it belongs to the word."""

    @cache
    def spellings() -> Counter[str]:
        words = " ".join(line for lines in found for line in lines).lower().split()
        return Counter(word.strip(".,;:!?\"'()“”‘’«»") for word in words)

    def ending(line: str, following: str) -> str:
        left = line.endswith(_HYPHENS) and _LAST_WORD.search(line[-_LONGEST_WORD:-1])
        right = left and _FIRST_WORD.match(following)
        if not left or not right:
            joined = not following[:1].isascii() and _UNSPACED.match(line[-1:] + following[0])
            return line if joined else line + " "
        first, second = left[0].lower(), right[0].lower()
        hyphenated, closed = spellings()[f"{first}-{second}"], spellings()[first + second]
        outward = line[-_LONGEST_WORD:-1][::-1], following
        before, after = (_CHAIN_END.split(text, 1)[0] for text in outward)
        whole = f"{before[::-1]}-{after}".lower()
        if whole.count("-") > 1:  # son-in-law
            words = language == "en" and all(is_known(word, language) for word in (first, second))
            hyphenated += spellings()[whole] + (words and not is_known(first + second, language))
        if line[-1] == "\u00ad" or closed > hyphenated:
            return line[:-1]
        if right[0] in _AFTER_A_HANGING_HYPHEN and not is_known(first + second, language):
            return line[:-1] + ("- " if line[-1] == "¬" else line[-1] + " ")
        if hyphenated or _two_words(left[0], right[0], language):
            return line[:-1] + line[-1].replace("¬", "-")
        return line[:-1]

    return ["".join([*map(ending, lines, lines[1:]), *lines[-1:]]) for lines in found]


def _two_words(first: str, second: str, language: str) -> bool:
    if first[-1].isdigit() or second[0].isdigit() or (second.istitle() and not first.isupper()):
        return True
    return (
        language == "en"
        and not is_known(first + second, language)
        and all(len(word) > 2 and is_known(word, language) for word in (first, second))
    )

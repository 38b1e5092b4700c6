"""Making spellings comparable. Only for matching: stored text is never changed."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

SPELLINGS = ("open", "hyphenated", "closed")
HYPHENS = "-\u2010\u2011⸗="
"""Those that join the parts of a word."""

_LONGEST_PART = 30
_OLD_LETTERS = str.maketrans(
    {"ſ": "s", "ꝛ": "r", "\u0364": "\u0308", "\u00ad": None, "’": "'", "ﬁ": "fi", "ﬂ": "fl"}
)
_OWN_LETTERS: dict[str, Mapping[int, int | str | None]] = {
    # The capital of ı is I, and that of i is İ.
    **{code: {ord("I"): "ı", ord("İ"): "i"} for code in ("tr", "az")},
    "fr": {ord("œ"): "oe", ord("Œ"): "Oe"},
    # Marks of stress and vowels, which most texts leave out.
    **{code: {0x301: None} for code in ("uk", "be", "bg")},
    "ru": str.maketrans("ѣѢіІѳѲѵѴ", "еЕиИфФиИ", "\u0301"),  # also the letters of before 1918
    **dict.fromkeys(("ar", "fa"), dict.fromkeys(range(0x64B, 0x653))),
    "he": dict.fromkeys([*range(0x5B0, 0x5BE), 0x5C1, 0x5C2]),
}
_OLD_GERMAN = [
    (re.compile(old), new)
    for old, new in [
        ("(?<=[Tt])h(?!e?aus|äus|eit|aft|and|err|of)", ""),
        ("(?<=[AaEe])y", "i"),
        ("^Ae", "Ä"),
        ("^Oe", "Ö"),
        ("^Ue", "Ü"),
    ]
]
_OLD_SPELLINGS = {"de": _OLD_GERMAN, "ru": [(re.compile("(?<=.)[ъЪ]$"), "")]}
_GERMAN_SOUNDS = [
    (re.compile(old), new)
    for old, new in [
        ("ae|ä", "e"),
        ("oe", "ö"),
        ("(?<![aeq])ue", "ü"),
        ("y|ie", "i"),
        ("c(?=[ei])|tz", "z"),
        ("c(?!h)", "k"),
        ("(?<=[aeiouöüt])h+", ""),
        ("dt", "t"),
        (r"(.)(?=\1)", ""),
    ]
]


def spelling_of(form: str) -> str:
    """One of `SPELLINGS`."""
    if any(hyphen in form for hyphen in HYPHENS):
        return "hyphenated"
    return "open" if " " in form.strip() else "closed"


def in_modern_letters(word: str) -> str:
    """Long s, a small e above a vowel and the like, as they are typed today."""
    return word if word.isascii() else unicodedata.normalize("NFC", word.translate(_OLD_LETTERS))


def modernised(word: str, language: str) -> str:
    """With the regular old spellings undone, such as those of *Thier* and *seyn*."""
    return _rewritten(in_plain_letters(word, language), _OLD_SPELLINGS.get(language, []))


def in_plain_letters(word: str, language: str) -> str:
    """Also without what the language writes in two ways, so that `casefold` suits it."""
    word = in_modern_letters(word)
    return word.translate(_OWN_LETTERS[language]) if language in _OWN_LETTERS else word


def folded(word: str, language: str) -> str:
    """Equal for two spellings that are surely one word."""
    word = modernised(word, language).casefold()
    return word.replace("ё", "е") if language == "ru" else word  # Most texts leave the dots out.


@lru_cache(maxsize=20_000)
def key(word: str, language: str) -> str:
    """Equal for two spellings that may be one word: *Creutzzug* and *Kreuzzug*.

    That is safe for a compound. Short words that merely sound alike (*Stadt*, *Staat*) share a
    key too, and `folded` tells them apart.
    """
    if language != "de":
        return folded(word, language)
    return _rewritten(in_modern_letters(word).casefold(), _GERMAN_SOUNDS)


def start_of_last_part(compound: str, part: str) -> int | None:
    """Of two words in modern letters, which may differ in their endings and umlauts."""
    whole, end = (
        "".join(unicodedata.normalize("NFD", letter)[0].lower() for letter in word)
        for word in (compound, part[:_LONGEST_PART])
    )
    starts = (whole.rfind(end[:length]) for length in range(len(end), 1, -1))
    return next((start for start in starts if start > 0), None)


def _rewritten(word: str, rules: list[tuple[re.Pattern[str], str]]) -> str:
    for old, new in rules:
        word = old.sub(new, word)
    return word

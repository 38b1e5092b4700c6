"""The inflected forms of English and German nouns."""

import re
from functools import lru_cache

from sensedrift.core.corpus.lemmas import lemma_of

_ENGLISH_PLURALS = [
    ("$", "s"),
    ("(?<=[sxzo])$|(?<=[cs]h)$", "es"),
    ("(?<=[^aeiou])y$", "ies"),
    ("(?<!f)fe?$", "ves"),
    ("man$", "men"),
    ("child$", "children"),
    ("person$", "people"),
    ("foot$", "feet"),
    ("tooth$", "teeth"),
    ("goose$", "geese"),
    ("(?<=\\b[ml])ouse$", "ice"),
    ("\\box$", "oxen"),
    ("penny$", "pence"),
    ("(?<=[sx])is$", "es"),
]
_ENGLISH_LEARNED_PLURALS = [("(um|on)$", "a"), ("us$", "i"), ("a$", "ae"), ("[ei]x$", "ices")]
_REGULAR, _LEARNED = (
    [(re.compile(old), new) for old, new in rules]
    for rules in (_ENGLISH_PLURALS, _ENGLISH_LEARNED_PLURALS)
)
_GERMAN_ENDINGS = ("e", "en", "n", "s", "es", "ns", "ens")
_GERMAN_DOUBTFUL_ENDINGS = ("", "e", "en", "n", "er", "ern", "se", "sen", "ses", "nen")
_UMLAUTS = {"a": "ä", "o": "ö", "u": "ü", "aa": "ä", "au": "äu"}


@lru_cache(maxsize=50_000)
def noun_forms(noun: str, language: str) -> frozenset[str]:
    """In lower case, the noun itself included. Forms that do not exist do no harm."""
    noun = noun.lower()
    return frozenset({noun} | (_german if language == "de" else _english)(noun))


def singular(word: str, lemma: str) -> str:
    """Of an English noun in lower case. The lemma of *building* is *build*, which will not do."""
    return lemma if lemma != word and word in _english(lemma) else word


def _english(noun: str) -> set[str]:
    learned = {old.sub(new, noun) for old, new in _LEARNED} - {noun}
    regular = {old.sub(new, noun, count=1) for old, new in _REGULAR}
    return regular | {form for form in learned if lemma_of(form, "en") == noun}


def _german(noun: str) -> set[str]:
    """*Häuser* is a form of *Haus*, but *Spieler* none of *Spiel*: the dictionary decides."""
    mutated = re.sub(
        r"(a[au]|(?<!e)u|[ao])(?=[^aeiouäöü]*(e[lrn])?$)", lambda v: _UMLAUTS[v[0]], noun, count=1
    )
    doubtful = {stem + ending for stem in (noun, mutated) for ending in _GERMAN_DOUBTFUL_ENDINGS}
    doubtful.add(re.sub("(um|us|a)$", "en", noun))
    known = {form for form in doubtful if lemma_of(form.capitalize(), "de").lower() == noun}
    datives = {form + "n" for form in known if form.endswith(("e", "er", "el"))}
    return {noun + ending for ending in _GERMAN_ENDINGS} | known | datives

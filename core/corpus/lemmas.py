"""Lemmas for corpora that bring none."""

import re
from functools import cache, lru_cache

import regex

from sensedrift.core.corpus.spelling import in_modern_letters, modernised

_DICTIONARY_OF = {"no": "nb", "sr": "hbs", "hr": "hbs", "bs": "hbs"}
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*(?:'\p{Cyrillic}+)?")
_OLD_SHARP_S = re.compile(r"ß(?=t(e(st|[tnrms])?)?$)")
"""As in *wußte* and *geküßt*, which the dictionary knows as verbs only with ss."""


@lru_cache(maxsize=200_000)
def lemma_of(word: str, language: str) -> str:
    """The word itself where the language has no dictionary."""
    import simplemma

    word = in_modern_letters(word)
    if not _WORD.fullmatch(word) or (dictionary := _dictionary(language)) is None:
        return word
    if (modern := modernised(word, language)) != word and is_known(modern, language):
        word = modern
    lemma = simplemma.lemmatize(word, dictionary)
    if lemma == word and "ß" in word and is_known(new := _OLD_SHARP_S.sub("ss", word), language):
        return simplemma.lemmatize(new, dictionary)
    return lemma


def standard(word: str, language: str) -> str:
    """In today's spelling: *Thier* loses its h, and *Nachthemd* keeps it."""
    written, modern = in_modern_letters(word), modernised(word, language)
    fine = written != modern and is_known(written, language) and not is_known(modern, language)
    return written if fine else modern


def is_known(word: str, language: str) -> bool:
    import simplemma

    dictionary = _dictionary(language)
    return bool(word and dictionary and simplemma.is_known(word, dictionary))


@cache
def _dictionary(language: str) -> str | None:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    language = _DICTIONARY_OF.get(language, language)
    return language if language in SUPPORTED_LANGUAGES else None

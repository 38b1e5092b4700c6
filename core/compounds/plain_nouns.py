"""The forms of a plain word that the dictionary files under another word.

It has one lemma for each form, so *leaves* is only a form of *leave*, and *Bären* one of *Bäre*.
A compound's every ending can be taken on trust, but not a short word's: *Eis* is no form of *Ei*.
"""

import re

from sensedrift.core.compounds.inflection import noun_forms
from sensedrift.core.compounds.tagging import inflected, noun_lemma, profile
from sensedrift.core.corpus.lemmas import is_known, lemma_of

_OFTEN_A_NOUN, _MOSTLY_A_NOUN = 0.15, 0.7


def misfiled_forms(word: str, language: str) -> list[str]:
    if not word.isalpha() or not (language == "en" or (language == "de" and word[0].isupper())):
        return []
    cased = str.capitalize if language == "de" else str.lower
    word = cased(word)
    forms = [
        form
        for form in map(cased, sorted(noun_forms(word, language)))
        if word not in (form, lemma_of(form, language)) and is_known(form, language)
    ]
    nouns = [form for form in forms if profile(form, language).noun > _OFTEN_A_NOUN]
    if language == "de":
        return [form for form in nouns if _declines(word, form)]
    return nouns if nouns and profile(word, language).noun > _OFTEN_A_NOUN else []


def misfiled_inflections(word: str, language: str) -> list[str]:
    """Of an English verb or adjective: *felt* and *gone*, which the dictionary does not trace."""
    word = word.lower()
    if language != "en" or not word.isalpha() or profile(word, language).noun > _MOSTLY_A_NOUN:
        return []
    forms = [form for form, lemma in inflected(word[0], language).items() if lemma == word != form]
    filed = {form: lemma_of(form, language) for form in sorted(forms) if is_known(form, language)}
    return [
        form
        for form, lemma in filed.items()
        if lemma == form or (lemma != word and not profile(lemma, language).content > 0.5)
    ]


def sharp_namesake(word: str, language: str) -> str:
    """*maße* for *Masse*, but nothing for *Fluss*: only between vowels is ß no old spelling."""
    other = re.sub(r"(?<=[aeiouäöü])ss(?=[aeiouäöü])", "ß", word)
    if language != "de" or other == word or not is_known(other, language):
        return ""
    same = lemma_of(other, language).casefold() == word.casefold()
    return "" if same else other.lower()


def _declines(noun: str, form: str) -> bool:
    """Weakly, as *Glaube* does, or so that the form's supposed lemma is itself a form of it."""
    if noun.endswith("e") and form in (noun + "n", noun + "ns"):
        return True
    filed = lemma_of(form, "de")
    return noun in (lemma_of(filed, "de"), noun_lemma(filed, "de"))

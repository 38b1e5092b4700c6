"""The forms of a plain noun that the dictionary files under another word.

It has one lemma for each form, so *leaves* is only a form of *leave*, and *Bären* one of *Bäre*.
A compound's every ending can be taken on trust, but not a short word's: *Eis* is no form of *Ei*.
"""

from sensedrift.core.compounds.inflection import noun_forms
from sensedrift.core.compounds.tagging import noun_lemma, profile
from sensedrift.core.corpus.lemmas import is_known, lemma_of

_OFTEN_A_NOUN = 0.15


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


def _declines(noun: str, form: str) -> bool:
    """Weakly, as *Glaube* does, or so that the form's supposed lemma is itself a form of it."""
    if noun.endswith("e") and form in (noun + "n", noun + "ns"):
        return True
    filed = lemma_of(form, "de")
    return noun in (lemma_of(filed, "de"), noun_lemma(filed, "de"))

"""What a search looks for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from sensedrift.core.corpus.lemmas import lemma_of
from sensedrift.core.corpus.spelling import folded, key, spelling_of
from sensedrift.core.corpus.tokens import JOINER, JOINER_TAG, bare, text_tokens

NOUN_TAG = "(?i)^(NOUN|SUBST|N[12]?$|NN($|[^PB]))"
"""A common noun in the Penn, CLAWS, STTS, NUPOS, BNC and Universal tag sets."""
_VERB_TAGS = ("V", "AUX")
_PLURALS_IN_S = {"ca", "es", "fr", "gl", "pt"}
"""The dictionary may give *blanches* another lemma than *blanche*. Alone, *moi* is not *mois*."""


class Word(NamedTuple):
    """An entry of the index's vocabulary."""

    id: int
    form: str
    modern: str
    lemma: str
    tag: str
    form_key: str
    key: str
    lemma_key: str


@dataclass(frozen=True, slots=True)
class Slot:
    """One token of a pattern."""

    keys: frozenset[str]
    exactly: frozenset[str] | None = None
    """Folded spellings, where a shared key is not enough."""
    lemmas: Literal["none", "any", "nouns"] = "none"
    """Whose lemma may match in place of the form. Nouns are those that the corpus tags so."""
    capital: bool = False
    noun: bool = False
    """Whether a word is ruled out if the corpus tags it as something else."""
    untagged: bool = False
    """Whether a word is ruled out if the corpus tags it at all, and so knows its lemma better."""
    verbs_by_lemma: bool = False
    """Whether the form is not enough for a word that the corpus tags as a verb: *saw* for *see*."""
    unclassed: bool = False
    """Whether a word is ruled out if its class is written on it, as in plane_nn."""
    unlike: str = ""
    """Another word that folds to the same spelling, in lower case."""

    def fits(self, word: Word, language: str) -> bool:
        if (self.untagged and word.tag) or (self.unlike and word.modern.lower() == self.unlike):
            return False
        if self.unclassed and bare(word.form) != word.form:
            return False
        if self.capital and word.form[0].islower() and word.lemma[0].islower():
            return False
        noun = is_noun_tag(word.tag)
        if self.noun and word.tag and not noun:
            return False
        spellings = [(word.form, word.form_key), (word.modern, word.key)]
        if self.verbs_by_lemma and word.tag.upper().startswith(_VERB_TAGS):
            spellings.clear()
        # The verb *Wagt* has its capital only because it begins a sentence.
        any_lemma = self.lemmas == "any" and not (self.capital and word.lemma[0].islower())
        if any_lemma or (self.lemmas != "none" and noun):
            spellings.append((word.lemma, word.lemma_key))
        return any(
            its_key in self.keys and (not self.exactly or folded(text, language) in self.exactly)
            for text, its_key in spellings
        )


JOINED = Slot(frozenset([JOINER]))


@dataclass(frozen=True, slots=True)
class Variant:
    spelling: str
    slots: tuple[Slot, ...]
    added: bool = False
    """By the user. Its matches give way to others that they overlap."""

    def with_slots(self, **changes: Any) -> "Variant":
        return replace(self, slots=tuple(replace(slot, **changes) for slot in self.slots))


@dataclass(frozen=True, slots=True)
class Pattern:
    variants: tuple[Variant, ...]
    unjoined: bool = False
    """Whether a hyphen that ties a match to another word rules it out."""
    otherwise: "Pattern | None" = None
    """What to look for if the corpus has no match of the first variant."""


@lru_cache(maxsize=1024)
def is_noun_tag(tag: str) -> bool:
    return re.match(NOUN_TAG, tag) is not None


def any_of(
    words: Iterable[str],
    language: str,
    lemmas: Literal["none", "any", "nouns"] = "none",
    capital: bool = False,
) -> Slot:
    """A slot for these words in any spelling that sounds like them."""
    return Slot(frozenset(key(word, language) for word in words), None, lemmas, capital)


def literal(text: str, language: str, by_lemma: bool = False, inflected: bool = False) -> Variant:
    """The words of `text` in a row, in any letter case. By lemma, in any inflection too.

    Words that may be `inflected` as typed, as in *carte postale*, also stand for their lemmas.
    """
    found = [(token, {token.form}) for token in text_tokens(text)]
    for token, words in found if inflected else ():
        words.add(lemma_of(token.form, language))
        if language in _PLURALS_IN_S and len(found) > 1:
            words.add(token.form + "s")
    slots = tuple(
        JOINED
        if token.tag == JOINER_TAG
        else Slot(
            frozenset(key(word, language) for word in words),
            frozenset(folded(word, language) for word in words),
            "any" if by_lemma else "none",
            capital=by_lemma and language == "de" and token.form[0].isupper(),
        )
        for token, words in found
    )
    return Variant(spelling_of(text), slots)

"""The pattern that finds a target in all its forms."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from sensedrift.core.compounds.inflection import noun_forms
from sensedrift.core.compounds.plain_nouns import (
    misfiled_forms,
    misfiled_inflections,
    sharp_namesake,
)
from sensedrift.core.compounds.splitting import PREPOSITIONS, parts
from sensedrift.core.compounds.tagging import LANGUAGES
from sensedrift.core.corpus.patterns import JOINED, Pattern, Slot, Variant, any_of, literal
from sensedrift.core.corpus.spelling import modernised
from sensedrift.core.corpus.tokens import bare

_CLOSED_JOINT = re.compile(r"\0|['’](?=s\0)")  # bull's-eye, but bullseye
_AGENT = re.compile(r"\w+er (by|on|up|in|off|out)")  # whose plural is as in passers-by
_MOST_MIXED_JOINTS = 2


def pattern(name: str, head: str | None, language: str, added: Sequence[str] = ()) -> Pattern:
    """`head` says where a closed compound divides. `added` are further forms, taken as written."""
    extra = tuple(replace(literal(form, language), added=True) for form in added)
    if bare(name) != name:
        tagged = (literal(name, language), *extra)
        return Pattern(tagged, otherwise=_unclassed(pattern(bare(name), head, language, added)))
    words = _words(name, head, language)
    if len(words) < 2:
        own, *others = _plain(name, language)
        strict = own.with_slots(verbs_by_lemma=True)
        any_verb = Pattern((own, *others, *extra), unjoined=language == "de")
        return replace(any_verb, variants=(strict, *others, *extra), otherwise=any_verb)
    if language == "de":
        variants = list(_german(words, spaced=" " in name))
    else:
        variants = list(_joined(words, language))
    return Pattern((*variants, *extra), unjoined=language == "de")


def _unclassed(found: Pattern) -> Pattern:
    """plane_vb may take a bare *plane*, but not plane_nn."""
    variants = tuple(v if v.added else v.with_slots(unclassed=True) for v in found.variants)
    otherwise = found.otherwise and _unclassed(found.otherwise)
    return replace(found, variants=variants, otherwise=otherwise)


def word_pattern(word: str, language: str) -> Pattern:
    """A constituent or a control word. In English, *mines* is a form of it and *mined* none."""
    if language == "en" and word.isalpha():
        return Pattern((Variant("closed", (any_of(noun_forms(word, "en"), "en", "nouns"),)),))
    return Pattern(tuple(_plain(word, language)))


def _plain(word: str, language: str) -> Iterator[Variant]:
    own, unlike = literal(word, language, by_lemma=True), sharp_namesake(word, language)
    yield replace(own, slots=(replace(own.slots[0], unlike=unlike),)) if unlike else own
    for form in misfiled_inflections(word, language):
        (slot,) = literal(form, language).slots
        yield Variant("closed", (replace(slot, untagged=True),))
    for form in misfiled_forms(word, language):
        (slot,) = literal(form, language).slots
        yield Variant("closed", (replace(slot, capital=language == "de", noun=True),))


def _words(name: str, head: str | None, language: str) -> list[str]:
    words = parts(name)
    if len(words) == 1 and head:
        # As written too, since modernising takes the h out of Bluthund as out of Thier.
        for spelled in (partial(modernised, language=language), str):
            word, ending = spelled(words[0]).lower(), spelled(head).lower()
            if word.endswith(ending) and word != ending:
                return [word.removesuffix(ending), ending]
    return words


def _joined(words: list[str], language: str) -> Iterator[Variant]:
    """Open, hyphenated or closed at each joint."""
    joints, other = len(words) - 1, language not in LANGUAGES
    choices = (
        product(" -\0", repeat=joints)
        if joints <= _MOST_MIXED_JOINTS
        else [" " * joints, "-" * joints]
    )
    for choice in choices:
        text = "".join(joint + word for joint, word in zip(("", *choice), words, strict=True))
        text = _CLOSED_JOINT.sub("", text)
        variant = literal(text, language, by_lemma=other, inflected=other)
        if other or not words[-1].isalpha():
            yield variant
            continue
        if (joints == 2 and words[1] in PREPOSITIONS) or _AGENT.fullmatch(" ".join(words)):
            for plural in noun_forms(words[0], language):
                yield literal(plural + text[len(words[0]) :], language)
        stem = re.split(r"[\W_]", text)[-1][: -len(words[-1])]
        forms = (stem + form for form in noun_forms(words[-1], language))
        yield replace(variant, slots=(*variant.slots[:-1], any_of(forms, language, "nouns")))


def _german(words: list[str], spaced: bool) -> Iterator[Variant]:
    """Written apart, two German nouns are a phrase: *der Sonne Licht*."""
    *modifiers, head = words
    stem, forms = "".join(modifiers), noun_forms(head, "de")
    yield Variant("closed", (any_of([stem + head], "de", "nouns"),))
    # Only a capital tells the inflected noun from a verb such as frühstücken.
    yield Variant("closed", (any_of((stem + form for form in forms), "de", capital=True),))
    last = any_of(forms, "de", "nouns")
    leading: list[Slot] = [any_of([word], "de") for word in modifiers]
    yield Variant("hyphenated", (*(slot for word in leading for slot in (word, JOINED)), last))
    if spaced:
        yield Variant("open", (*leading, last))
        yield literal(" ".join(words), "de", by_lemma=True)

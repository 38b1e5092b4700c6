"""What the `sense` recipe asks of a language model."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from sensedrift.core.records import Use
from sensedrift.core.span import Span
from sensedrift.core.vectors.models import Model
from sensedrift.core.vectors.views import Reading, View

_WINDOW = 64
_TAG = re.compile(r"_(nn|vb|jj|rb|n|v|a|noun|verb|adj|adv)$", re.IGNORECASE)
_LEAST_LIKENESS = 0.3


def readings(model: Model) -> tuple[Reading, ...]:
    """The word view, and then the slot view with its grammar view; or a marking model's one view.

    The slot view is of the last layer, so that it yields substitutes.
    """
    last = model.layers
    if model.marks_target:
        return ((View("marked", (last,)),),)
    word = View("word", tuple(range(last // 3 + 1, last + 1)), _WINDOW)
    grammar = View("slot", tuple(range(last * 2 // 3, last)), _WINDOW)
    return (word,), (View("slot", (last,), _WINDOW), grammar)


def surface(use: Use) -> Span:
    """The text that is embedded: in modern spelling where the source gives it."""
    return use.normal or use.sentence


def inputs(model: Model, spans: Sequence[Span], lemma: str | None) -> tuple[list[Span], ...]:
    """What to embed for each of `readings(model)`. `lemma` is None for background words.

    The word view reads the lemma in place of the form as written, lest it tell spellings and
    inflections apart rather than senses (Laicher et al. 2021).
    """
    return tuple(
        [_with_lemma(span, lemma) for span in spans] if lemma and view.kind == "word" else [*spans]
        for view, *_ in readings(model)
    )


def _with_lemma(span: Span, lemma: str) -> Span:
    word = _spelling(span.word, lemma)
    text = span.text[: span.start] + word + span.text[span.end :]
    return Span(text, span.start, span.start + len(word))


@lru_cache(maxsize=4096)
def _spelling(form: str, lemma: str) -> str:
    """A target's name may be a code or a transliteration, which must stay out of the text."""
    word = _TAG.sub("", lemma).replace("_", " ")
    if SequenceMatcher(None, form.casefold(), word.casefold()).ratio() < _LEAST_LIKENESS:
        return form
    # Cased models know a German noun only by its capital, however its name was typed.
    return word[0].upper() + word[1:] if form[0].isupper() else word

"""Making sentences, from running text or from a corpus's own tokens."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, chain, islice
from typing import NamedTuple

import sentencex

from sensedrift.core.corpus.documents import GAP, Sentence
from sensedrift.core.corpus.own_lemmas import unmarked
from sensedrift.core.corpus.tokens import JOINER_TAG

MOST_SENTENCE_CHARACTERS = 4000
"""Longer ones are cut at a space. The word index counts on this."""

_GAPS = re.compile(r" ?@(?: @){3,} ?")
_STOPS = set(".!?")
_AFTER_A_STOP = _STOPS | set(")]”’«")
_QUOTES = (*'"“”„«»‹›', " '", " ‘", " ‚")


class Word(NamedTuple):
    """A token as an annotated corpus gives it."""

    form: str
    lemma: str = ""
    tag: str = ""
    modern: str = ""
    space_after: bool = True


def split(paragraphs: Iterable[str], language: str) -> Iterator[Sentence]:
    for paragraph in paragraphs:
        paragraph = tidy(paragraph)
        for number, stretch in enumerate(
            _GAPS.split(paragraph) if "@" in paragraph else [paragraph]
        ):
            if number:
                yield GAP
            for text in _segments(stretch, language):
                yield from whole(text)


def tidy(text: str) -> str:
    return " ".join(text.replace("\0", "").split())


def whole(text: str) -> Iterator[Sentence]:
    """Tidy text as one sentence, unless it is too long."""
    start = 0
    while len(text) - start > MOST_SENTENCE_CHARACTERS:
        limit = start + MOST_SENTENCE_CHARACTERS
        space = text.rfind(" ", start, limit)
        yield Sentence(text[start : space if space > 0 else limit].rstrip())
        start = space + 1 if space > 0 else limit + (text[limit] == " ")
    if start < len(text):
        yield Sentence(text[start:])


def _segments(paragraph: str, language: str) -> Iterator[str]:
    # The segmenter keeps a quotation whole, which in a novel can run for pages.
    unquoted = f" {paragraph}"
    for quote in _QUOTES:
        unquoted = unquoted.replace(quote, " " * len(quote))
    start = reached = 0
    for segment in sentencex.segment(language, unquoted[1:])[:-1]:
        first, reached = reached + len(segment.rstrip()), reached + len(segment)
        # French leaves a space after an opening guillemet too.
        opening = paragraph.find(" « ", first, reached) if language == "fr" else -1
        space = opening if opening >= 0 else paragraph.rfind(" ", first, reached)
        cut = space if space >= 0 else len(paragraph[first:reached].rstrip("“‘")) + first
        spaced = space >= 0 or not paragraph[first - 1].isascii()  # Chinese needs no space
        if spaced and not paragraph[cut + 1 : cut + 2].islower():
            if text := paragraph[start:cut].strip():
                yield text
            start = cut
    if text := paragraph[start:].strip():
        yield text


def annotated(words: Iterable[Word]) -> Iterator[Sentence]:
    """The words as one sentence, unless it is too long."""
    pieces = chain.from_iterable(map(_pieces, words))
    while some := list(islice(pieces, MOST_SENTENCE_CHARACTERS)):
        yield from _joined(some)


def _joined(pieces: list[tuple[str, str]]) -> Iterator[Sentence]:
    written, analysis = map(list, zip(*pieces, strict=True))
    text = "".join(written).rstrip()
    if len(text) > MOST_SENTENCE_CHARACTERS:
        yield from _joined(pieces[: len(pieces) // 2])
        yield from _joined(pieces[len(pieces) // 2 :])
        return
    for i in range(1, len(written)) if "-" in written else ():
        if written[i] == "-" and not written[i - 1].endswith(" "):
            analysis[i] = f"-\t-\t{JOINER_TAG}"
    yield Sentence(text, " ".join(analysis))


@lru_cache(maxsize=200_000)
def _pieces(word: Word) -> list[tuple[str, str]]:
    """What each of its forms adds to a sentence's text and to its analysis."""
    forms = [part.text for form in tidy(word.form).split() for part in whole(form)]
    lemma = unmarked(word.lemma, word.modern or word.form)
    # The lemma of "New York" is neither part's.
    notes = (lemma, word.tag, word.modern) if len(forms) == 1 else ("", word.tag)
    analysis = "\t".join(tidy(note).replace(" ", "_") for note in notes)
    return [
        (form + " " * (word.space_after or rank < len(forms)), f"{form}\t{analysis}".rstrip("\t"))
        for rank, form in enumerate(forms, 1)
    ]


def spaced_as(text: str, words: list[Word]) -> list[Word]:
    """With the spaces that the running text has between them, if the two have the same letters."""
    stretches = text.split()
    if "".join(stretches) != "".join([word.form for word in words]):
        return words
    spaces, ends = {*accumulate(map(len, stretches))}, accumulate(len(word.form) for word in words)
    return [
        word if end in spaces else word._replace(space_after=False)
        for word, end in zip(words, ends, strict=True)
    ]


def at_stops(words: Iterable[Word]) -> Iterator[Sentence]:
    """Sentences from tokens that come with no sentence ends."""
    sentence: list[Word] = []
    stopped = False
    for word in words:
        if (stopped and word.form not in _AFTER_A_STOP) or len(sentence) > MOST_SENTENCE_CHARACTERS:
            yield from annotated(sentence)
            sentence, stopped = [], False
        sentence.append(word)
        stopped = stopped or word.form in _STOPS
    yield from annotated(sentence)

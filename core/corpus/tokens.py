"""One way of cutting sentences into tokens, whatever the corpus's own tokens were.

A hyphenated compound is its parts with a joiner between them, so that a search sees all three
spellings of a compound alike in every corpus.
"""

from functools import lru_cache
from typing import NamedTuple

import regex

from sensedrift.core.corpus.documents import Sentence
from sensedrift.core.corpus.lemmas import lemma_of
from sensedrift.core.corpus.spelling import HYPHENS, in_modern_letters, start_of_last_part
from sensedrift.core.span import Span

JOINER_TAG = "HYPH"
JOINER = "\u2010"
"""The modern spelling of every hyphen inside a word. No dash is spelled so."""
_WORD_CLASS = "_(?:nn|vb|jj|rb)"
"""As in SemEval-2020's plane_nn."""

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}\u00ad\u200c\u200d]--[{_UNSPACED}]]"
_CLITIC = "['’](?i:s|t|d|m|ll|re|ve)"
_CLASSED = regex.compile(rf"(?<=\w){_WORD_CLASS}$")
_TOKEN = regex.compile(
    rf"{_LETTER}+(?:['’](?=\p{{Cyrillic}}){_LETTER}+)?"  # Ukrainian сім'я
    rf"(?:{_WORD_CLASS}(?!{_LETTER}))?"
    rf"|(?<={_LETTER})(?:(?P<joiner>[{HYPHENS}])(?={_LETTER})|{_CLITIC}(?!{_LETTER}))"
    rf"|^{_CLITIC}(?=[.,;:!?]*$)"  # which a tagger has set apart
    r"|\S\p{M}*",
    regex.VERSION1,
)


class Token(NamedTuple):
    """A token and its place in a text. `lemma` and `tag` are empty unless the corpus has them."""

    start: int
    end: int
    form: str
    modern: str
    lemma: str
    tag: str


def chunks(sentence: Sentence) -> list[str]:
    """The stretches between spaces. Each is tokenised on its own, so that repeats cost nothing."""
    return (sentence.analysis or sentence.text).split(" ")


@lru_cache(maxsize=200_000)
def chunk_tokens(chunk: str) -> tuple[Token, ...]:
    """With offsets into the chunk's form."""
    if chunk.isascii() and chunk.isalnum():
        return (Token(0, len(chunk), chunk, chunk, "", ""),)
    if "\t" not in chunk and "_" not in chunk and not any(hyphen in chunk for hyphen in HYPHENS):
        return tuple(
            [Token(m.start(), m.end(), m[0], m[0], "", "") for m in _TOKEN.finditer(chunk)]
        )
    form, lemma, tag, modern, *_ = (chunk + "\t\t\t").split("\t")
    matches = list(_TOKEN.finditer(form))
    forms = [match[0] for match in matches]
    moderns = _shared_out(modern, len(forms)) or _at_hyphen(modern, matches) or forms
    lemmas = _shared_out(lemma, len(forms)) or [""] * len(forms)
    if "_" in form:
        moderns, lemmas = ([*map(bare, notes)] for notes in (moderns, lemmas))
    tokens = []
    for match, modern, lemma in zip(matches, moderns, lemmas, strict=True):
        start, end = match.span()
        if match["joiner"] or (tag == JOINER_TAG and not match[0].isalnum()):
            tokens.append(Token(start, end, match[0], JOINER, "-", JOINER_TAG))
        else:
            tokens.append(Token(start, end, match[0], modern.replace(JOINER, "-"), lemma, tag))
    return tuple(tokens)


def _shared_out(annotation: str, tokens: int) -> list[str]:
    """An annotation of *gold-mine* as one for each of its tokens, if it divides so."""
    parts = [annotation] if tokens == 1 else [m[0] for m in _TOKEN.finditer(annotation)]
    return parts if annotation and len(parts) == tokens else []


def _at_hyphen(modern: str, matches: list[regex.Match[str]]) -> list[str]:
    """*Feldzug* as one for each token of *Feldt-Zug*."""
    if len(matches) != 3 or not matches[1]["joiner"] or not modern.isalpha():
        return []
    last = in_modern_letters(matches[2][0])
    if not (start := start_of_last_part(modern, last)):
        return []
    return [
        modern[:start],
        JOINER,
        modern[start:].capitalize() if last.istitle() else modern[start:],
    ]


def bare(word: str) -> str:
    return _CLASSED.sub("", word)


def tokens_from(sentence: Sentence, first: int, count: int) -> list[Token]:
    """So many tokens from the one of rank `first` on, with offsets into the sentence."""
    found: list[Token] = []
    offset, plain = 0, sentence.analysis is None
    for chunk in chunks(sentence):
        form = chunk if plain else chunk.partition("\t")[0]
        offset = sentence.text.index(form, offset)
        if first > 0 and form.isascii() and form.isalnum():
            first -= 1
        else:
            own = chunk_tokens(chunk)
            if first < len(own):
                found += [Token(offset + t[0], offset + t[1], *t[2:]) for t in own[max(first, 0) :]]
                if len(found) >= count:
                    break
            first -= len(own)
        offset += len(form)
    return found[:count]


def tokens(sentence: Sentence) -> list[Token]:
    return tokens_from(sentence, 0, len(sentence.text))


def text_tokens(text: str) -> list[Token]:
    """The tokens of any text, whatever its white space."""
    return tokens(Sentence(text, " ".join(text.split())))


def lemma(token: Token, language: str) -> str:
    return token.lemma or lemma_of(token.modern, language)


def lemmatised(sentence: Sentence, start: int, end: int, language: str, known: str = "") -> Span:
    """The sentence as lemmas with spaces between them, and where `start:end` falls in that.

    `known` is the lemma if that is one token. A dictionary would take *Eifer* for a verb.
    """
    found = tokens(sentence) if sentence.analysis else text_tokens(sentence.text)
    words = [
        known if known and not t.lemma and (t.start, t.end) == (start, end) else lemma(t, language)
        for t in found
    ]
    pieces = [(" " if place else "", word) for place, word in enumerate(words)]
    return _rewritten(found, pieces, start, end) or Span(sentence.text, start, end)


def in_modern_spelling(sentence: Sentence, start: int, end: int) -> Span | None:
    """None if the corpus gives no other spelling for this sentence."""
    if sentence.analysis is None:
        return None
    found = tokens(sentence)
    words = [token.form if token.tag == JOINER_TAG else token.modern for token in found]
    if words == [token.form for token in found]:
        return None
    ends = [0, *(token.end for token in found)]
    spaces = [sentence.text[last : token.start] for last, token in zip(ends, found, strict=False)]
    return _rewritten(found, list(zip(spaces, words, strict=True)), start, end)


def _rewritten(
    found: list[Token], pieces: list[tuple[str, str]], start: int, end: int
) -> Span | None:
    text, covered = "", []
    for token, (space, word) in zip(found, pieces, strict=True):
        text += space + word
        if token.start < end and token.end > start:
            covered.append((len(text) - len(word), len(text)))
    return Span(text, covered[0][0], covered[-1][1]) if covered else None

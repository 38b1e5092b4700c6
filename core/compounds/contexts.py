"""Whether a match is a noun, or a compound of exactly two nouns, in its own sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from sensedrift.core.compounds.tagging import is_nominal_tag, profile, tags
from sensedrift.core.corpus.patterns import is_noun_tag
from sensedrift.core.corpus.search import Match
from sensedrift.core.corpus.tokens import JOINER_TAG, Token, tokens_from

_REACH = 3
"""Tokens on either side that the tagger sees. Its model looks back over two."""
_DETERMINERS = ("AT", "DPS")
_ADJECTIVES = ("AJ", "JJ", "ADJ")


class _Tagged(NamedTuple):
    token: Token
    tag: str


class _Context(NamedTuple):
    before: list[_Tagged]
    inside: list[_Tagged]
    after: list[_Tagged]


def is_noun(match: Match, language: str) -> bool:
    """For a word that is mostly something else, a singular needs its determiner too."""
    before, inside, _ = _context(match, language)
    plural = inside[-1].tag.upper().startswith(("NN2", "NNS"))
    trusted = plural or inside[-1].token.tag or _after_determiner(before)
    return bool(trusted) and _is_head(inside[-1], before, language)


def is_german_noun(match: Match) -> bool:
    """Its capital says so, except where a sentence or a quotation begins."""
    if match.sentence.text[: match.start].rstrip()[-1:].isalnum():
        return True
    return is_noun_tag(_context(match, "de").inside[-1].tag)


def is_compound(match: Match, language: str) -> bool:
    """One closed noun or two nouns, with no noun on either side, as the compound paper asks.

    German writes a longer compound as one word, so there a neighbouring noun does not matter.
    """
    before, inside, after = _context(match, language)
    neighbours = [*before[-1:], *after[:1]]
    if any(item.token.tag == JOINER_TAG for item in neighbours):
        return False
    if language == "en":
        if any(is_nominal_tag(item.tag) and item.token.form.isalpha() for item in neighbours):
            return False
        if inside[-1].token.form.istitle() and any(item.token.form.isalpha() for item in before):
            return False  # a name, such as Fleet Street
    if len(inside) > 1 and not _is_modifier(inside[0], language):
        return False
    return _is_head(inside[-1], [*before, *inside[:-1]], language)


def are_compounds(matches: Sequence[Match], language: str) -> list[bool]:
    return [is_compound(match, language) for match in matches]


def mostly_compounds(matches: Sequence[Match], language: str) -> bool:
    """Whether more than half are. Tagging stops once that is settled."""
    lead = 0
    for done, match in enumerate(matches, 1):
        lead += 1 if is_compound(match, language) else -1
        if not -(len(matches) - done) < lead <= len(matches) - done:
            break
    return lead > 0


def _context(match: Match, language: str) -> _Context:
    start = min(match.rank, _REACH)
    found = tokens_from(match.sentence, match.rank - start, start + match.length + _REACH)
    inside = [token for token in found[start : start + match.length] if token.tag != JOINER_TAG]
    window = [*found[:start], *inside, *found[start + match.length :]]
    tagged, end = list(map(_Tagged, window, tags(window, language))), start + len(inside)
    return _Context(tagged[:start], tagged[start:end], tagged[end:])


def _is_modifier(item: _Tagged, language: str) -> bool:
    """Taggers call *gold* and *silver* adjectives when they come before a noun."""
    if item.tag.upper().startswith(_ADJECTIVES):
        return profile(item.token.modern, language).noun > 0.5
    return is_noun_tag(item.tag)


def _is_head(item: _Tagged, before: list[_Tagged], language: str) -> bool:
    """No pronoun follows a determiner and its modifiers, whatever the tagger makes of *mine*."""
    if not item.tag.startswith("PNP"):
        return is_noun_tag(item.tag)
    return _after_determiner(before) and profile(item.token.modern, language).noun > 0.1


def _after_determiner(before: list[_Tagged]) -> bool:
    words = [tag for token, tag in before if token.tag != JOINER_TAG]
    rest = [tag for tag in words if not tag.startswith(("NN", *_ADJECTIVES))]
    return bool(rest) and rest[-1].startswith(_DETERMINERS)

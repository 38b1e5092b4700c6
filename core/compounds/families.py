"""Candidates for the family of compounds that share a modifier or a head."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from sensedrift.core.compounds.english import PREFIXES
from sensedrift.core.compounds.inflection import noun_forms, singular
from sensedrift.core.compounds.splitting import parts, split_closed
from sensedrift.core.compounds.tagging import profile
from sensedrift.core.corpus.lemmas import is_known, lemma_of, standard
from sensedrift.core.corpus.search import Match
from sensedrift.core.corpus.spelling import HYPHENS, folded, key

Side = Literal["modifier", "head"]
SIDES: tuple[Side, Side] = ("modifier", "head")
_NEXT_WORD = re.compile(rf"[{HYPHENS} ](\w+)")

Partners = dict[tuple[int, int, int], str]
"""A word's neighbours on one side, by place, for its several compounds to share."""


class Compound(NamedTuple):
    name: str
    modifier: str
    head: str

    def as_written(self, closed_share: float) -> "Compound":
        """Named as one word if that is how the corpus mostly has it."""
        if self.name[0].isupper() or closed_share > 0.5:
            return self._replace(name=self.name.replace(" ", ""))
        return self._replace(name=f"{self.name.removesuffix(self.head).strip()} {self.head}")


def may_be_modifier(word: str) -> bool:
    """In English."""
    return _noun_share(word) > 0.3 and word not in PREFIXES


def may_be_head(word: str) -> bool:
    return _noun_share(word) > 0.2


@lru_cache(maxsize=200_000)
def _noun_share(word: str) -> float:
    """The tagger takes any unknown string for a noun, so the dictionary must have the word."""
    known = len(word) > 2 and word.isalpha() and is_known(word, "en")
    return profile(word, "en").noun if known else 0.0


def closed(word: str, language: str) -> Compound | None:
    """A word in its base form, if it is made of two nouns."""
    name = standard(word, language).capitalize() if language == "de" else word.lower()
    split = split_closed(name, language)
    if not split or not split.nouns:
        return None
    head = split.head
    if language == "de" and not is_known(name, language):  # then nothing has lemmatised it
        head = base if (base := lemma_of(head, language)).istitle() else head
        name = name[: -len(split.head)] + head.lower()
    return Compound(name, split.modifier, head)


def closed_among(words: Iterable[str], language: str) -> list[Compound]:
    return list(filter(None, (closed(word, language) for word in words)))


def identity(name: str, language: str) -> str:
    """Equal for the spellings that one search finds: *Nothfall* and *Notfall*."""
    return key("".join(parts(name)), language)


def distinct(compounds: Iterable[Compound], language: str) -> dict[str, Compound]:
    """By `identity`, each in its shortest spelling. A plural counts as its singular."""
    found: dict[str, Compound] = {}
    for compound in sorted(compounds, key=lambda c: (len(c.name.replace(" ", "")), c)):
        found.setdefault(identity(compound.name, language), compound)
    plurals = {
        identity(compound.name[: -len(compound.head)] + form, language)
        for compound in found.values()
        for form in noun_forms(compound.head, language)
        if key(form, language) != key(compound.head, language)
    }
    return {name: compound for name, compound in found.items() if name not in plurals}


def closed_relatives(
    words: Iterable[str], shared: str, side: Side, language: str
) -> list[Compound]:
    found = closed_among(words, language)
    return [c for c in found if folded(getattr(c, side), language) == folded(shared, language)]


def open_relatives(
    uses: Iterable[Match], shared: str, side: Side, partners: Partners
) -> Counter[Compound]:
    """English pairs that a constituent forms with its neighbours, open or hyphenated."""
    found: Counter[Compound] = Counter()
    forms = "|".join(map(re.escape, noun_forms(shared, "en")))
    usual = re.compile(rf"(?<![^\W_])(?:{forms})(?![^\W_])", re.IGNORECASE)

    def partner(use: Match) -> str:
        if (place := (use.document_id, use.position, use.rank)) not in partners:
            partners[place] = _partner(use, usual, side)
        return partners[place]

    for written, count in Counter(map(partner, uses)).items():
        word = folded(written, "en")
        if side == "head" and may_be_modifier(word):
            found[Compound(f"{word} {shared}", word, shared)] += count
        elif side == "modifier" and may_be_head(head := singular(word, lemma_of(word, "en"))):
            found[Compound(f"{shared} {head}", shared, head)] += count
    return found


def _partner(use: Match, usual: re.Pattern[str], side: Side) -> str:
    """The word before a head or after a modifier, if only a space or a hyphen is between them."""
    text = use.sentence.text
    spans = [match.span() for match in usual.finditer(text)]
    # Counting tokens takes four times as long, and is needed only to choose among several.
    start, end = spans[0] if len(spans) == 1 else (use.start, use.end)
    outward = text[:start][::-1] if side == "head" else text[end:]
    word = found[1] if (found := _NEXT_WORD.match(outward)) else ""
    return word[::-1] if side == "head" else word

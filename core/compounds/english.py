"""Splitting closed English compounds."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice

from sensedrift.core.compounds.split import SHORTEST_PART, Split, halves
from sensedrift.core.compounds.tagging import common_nouns, profile
from sensedrift.core.corpus.lemmas import is_known, lemma_of

# Affixes that happen to be spelled like a word.
_SUFFIXES = "ability age ally ant ate dom hood ice ion king less let ling ness ring ship tor ward"
_PREFIXES = (
    "anti con contra counter dis fore inter mid mis non para per pre pro self semi sub super"
)
PREFIXES = frozenset(_PREFIXES.split())
# Suffixes that make one word of another, with what the other ends in: tolerate, not tole|ration.
_DERIVATIONS = (("ation", "ate"), ("ation", ""), ("ist", ""), ("ity", "e"), ("ness", ""))
_COMMON = -11.5  # log frequency. Rarer three-letter words turn up inside others by chance.
_RARE = -17.0
_LINK_COST = 2.0  # foot|stool rather than foots|tool
_FEWEST_SIBLINGS = 4
_PLAIN_SYLLABLE_BREAK = re.compile(r"(.)\|\1|\|[aeiou]|(?:[aiou]|ee)\||[aeious][bcfgpt]\|[lr]")


def split(word: str) -> Split | None:
    """Into the most frequent pair of words that could make a compound."""
    if any(word.endswith(a) and is_known(word[: -len(a)] + b, "en") for a, b in _DERIVATIONS):
        return None
    return max(_splits(word), default=(0, None))[1]


def _splits(word: str) -> Iterator[tuple[float, Split]]:
    for first, second in halves(word):
        if second in _SUFFIXES.split() or not (is_known(second, "en") and is_known(first, "en")):
            continue
        singular = lemma_of(first, "en").lower() if first.endswith("s") else first
        if {first, singular} & PREFIXES:
            continue
        if second.endswith("ing") and len(lemma_of(word, "en")) < len(first) + SHORTEST_PART:
            continue  # pin|ching
        modifier, head = profile(first, "en"), profile(second, "en")
        plausible = all(
            found.log_frequency > (_COMMON if len(part) == SHORTEST_PART else _RARE)
            for part, found in ((first, modifier), (second, head))
        )
        nouns = modifier.noun > 0.15
        if not (plausible and (nouns or modifier.content > 0.5) and head.noun > 0.1):
            continue
        whole, frequency = profile(word, "en"), (modifier.log_frequency + head.log_frequency) / 2
        if whole.seen and whole.noun < 0.1:
            return
        if frequency > whole.log_frequency - 0.5 and _joint(first, second):
            yield frequency - _LINK_COST * (singular != first), Split(singular, second, nouns)


def _joint(first: str, second: str) -> bool:
    """*rebel|lion* and *sea|son* break where any word might, so their heads must be productive."""
    return not _PLAIN_SYLLABLE_BREAK.search(f"{first}|{second}") or _is_productive(second)


@lru_cache(maxsize=10_000)
def _is_productive(head: str) -> bool:
    siblings = (noun for noun in _modifiers() if is_known(noun + head, "en"))
    enough = islice(siblings, _FEWEST_SIBLINGS - 1, None)
    return profile(head, "en").noun > 0.3 and any(enough)


@cache
def _modifiers() -> list[str]:
    return [word for word in common_nouns("en") if len(word) > SHORTEST_PART]

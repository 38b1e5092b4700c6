"""Parts of speech for English and German, from HanTa."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from sensedrift.core.corpus.lemmas import lemma_of
from sensedrift.core.corpus.patterns import is_noun_tag
from sensedrift.core.corpus.spelling import modernised
from sensedrift.core.corpus.tokens import Token

_MODELS = {"en": "morphmodel_en.pgz", "de": "morphmodel_ger.pgz"}
LANGUAGES = tuple(_MODELS)

_CONTENT_TAGS = ("NN", "AJ", "ADJ", "VV")
_INFLECTED_TAGS = ("VVD", "VVG", "VVN", "VVZ", "AJC", "AJS")
_NAME_TAGS = ("NP", "NNP", "NE", "PROPN")
_COMMON_NOUNS = 3000
_UNSEEN = -17.0
_LONGEST_WORD = 40


class Profile(NamedTuple):
    """How a word is used in the tagger's training text, letter case aside."""

    log_frequency: float
    noun: float
    """The share of its uses as a common noun."""
    content: float
    """As a common noun, an adjective or a verb."""
    name: float

    @property
    def seen(self) -> bool:
        return self.log_frequency > _UNSEEN


@lru_cache(maxsize=200_000)
def profile(word: str, language: str) -> Profile:
    tags = _tagger(language).tag_word(word[-_LONGEST_WORD:], casesensitive=False)
    best = max((float(log) for _, log in tags), default=-99.0)
    weights = {tag: math.exp(log - best) for tag, log in tags}
    total = sum(weights.values()) or 1.0

    def share(kinds: tuple[str, ...]) -> float:
        return sum(weight for tag, weight in weights.items() if tag.startswith(kinds)) / total

    return Profile(best + math.log(total), share(("NN",)), share(_CONTENT_TAGS), share(_NAME_TAGS))


def morphemes(noun: str, language: str) -> list[tuple[str, str]]:
    """Each with its class, such as `NN` for a noun's stem and `FUGE` for a linking element."""
    return _tagger(language).analyze(noun.capitalize(), pos="NN", taglevel=3)[1]


def noun_lemma(word: str, language: str) -> str:
    return _tagger(language).analyze(word[-_LONGEST_WORD:], pos="NN")[0]


@cache
def inflected(initial: str, language: str) -> dict[str, str]:
    """The frequent words with that first letter that are mostly inflected verbs or adjectives.

    Each comes with its lemma. An initial at a time, because all of them take over a second.
    """
    tagger = _tagger(language)
    found = {word: tagger.analyze(word) for word in tagger.cache if word.startswith(initial)}
    return {word: lemma for word, (lemma, tag) in found.items() if tag in _INFLECTED_TAGS}


def common_nouns(language: str) -> list[str]:
    """The frequent nouns of the tagger's training text, the commonest first."""
    found = {word: profile(word, language) for word in _tagger(language).cache if word.isalpha()}
    words = [word for word, its in found.items() if its.noun > 0.3]
    return sorted(words, key=lambda word: -found[word].log_frequency)[:_COMMON_NOUNS]


def is_common_noun(lemma: str, tagged_share: float | None, language: str) -> bool:
    """Nearly always. With no tags and no tagger, any word that is no stop word or name will do."""
    if lemma[0].isupper() != (language == "de"):
        return False
    if tagged_share is not None:
        return tagged_share > 0.9
    if language in LANGUAGES:
        found = profile(lemma, language)
        return found.seen and found.noun > 0.9 and lemma_of(lemma, language) == lemma
    import stopwordsiso

    return lemma not in stopwordsiso.stopwords(language)


def tags(tokens: Sequence[Token], language: str) -> list[str]:
    """The corpus's own where it has them."""
    if any(token.tag for token in tokens if token.form.isalpha()):
        return [token.tag for token in tokens]
    words = [modernised(token.modern, language)[-_LONGEST_WORD:] or "-" for token in tokens]
    return _tagger(language).tag_sent(words, taglevel=0)


def is_nominal_tag(tag: str) -> bool:
    """A common noun or a name."""
    name = tag.upper().startswith(_NAME_TAGS) and not tag.upper().startswith("NEG")
    return name or is_noun_tag(tag)


@cache
def _tagger(language: str) -> Any:
    from HanTa.HanoverTagger import HanoverTagger

    # Given a bare name, HanTa would unpickle a file of that name in the current folder.
    tagger = HanoverTagger(str(files("HanTa") / _MODELS[language]))
    # It would analyse a rare word anew in every sentence.
    tagger.analyze_forward = lru_cache(maxsize=100_000)(tagger.analyze_forward)
    return tagger

"""The modern spellings that an edition in running text gives with `<orig>` and `<reg>`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

import regex

from sensedrift.core.corpus.documents import Sentence
from sensedrift.core.corpus.formats import xml
from sensedrift.core.corpus.formats.xml import Element

_WORD = regex.compile(r"[\p{L}\p{M}]+")


def with_modern_spellings(text: Element, sentences: Iterable[Sentence]) -> Iterable[Sentence]:
    """Only for words that have one spelling in all their places: *bee* may or may not be *be*."""
    if not (given := _regularised(text)):
        return sentences
    sentences = [*sentences]
    written = Counter(word for sentence in sentences for word in _WORD.findall(sentence.text))
    modern = {
        word: spellings[0]
        for word, spellings in given.items()
        if len({*spellings}) == 1 and len(spellings) >= written[word] and word != spellings[0]
    }
    return _analysed(sentences, modern)


def _regularised(text: Element) -> dict[str, list[str]]:
    found = defaultdict(list)
    for regular in text.iterfind(".//{*}choice/{*}reg"):
        if (original := regular.getparent().find("{*}orig")) is not None:
            old, new = (_WORD.findall(xml.text(element)) for element in (original, regular))
            for word, spelling in zip(old, new, strict=True) if len(old) == len(new) else ():
                found[word].append(spelling)
    return found


def _analysed(sentences: Iterable[Sentence], modern: Mapping[str, str]) -> Iterator[Sentence]:
    for sentence in sentences:
        respelled = _WORD.sub(lambda word: modern.get(word[0], word[0]), sentence.text)
        if respelled != sentence.text:
            chunks = zip(sentence.text.split(" "), respelled.split(" "), strict=True)
            analysis = (old if old == new else f"{old}\t\t\t{new}" for old, new in chunks)
            sentence = Sentence(sentence.text, " ".join(analysis))
        yield sentence

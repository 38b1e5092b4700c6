"""The word index of a segment, which is a batch of documents: every place of every word."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from sensedrift.core.arrays import ranks
from sensedrift.core.corpus.documents import Sentence
from sensedrift.core.corpus.lemmas import lemma_of
from sensedrift.core.corpus.patterns import Word
from sensedrift.core.corpus.places import SEGMENT_SHIFT, TOKEN_BITS
from sensedrift.core.corpus.shelf import Shelf
from sensedrift.core.corpus.spelling import key
from sensedrift.core.corpus.tokens import chunk_tokens
from sensedrift.core.seeds import stable_hash


@dataclass(frozen=True)
class Index:
    sentences: pa.Table
    """`text` and `analysis`."""
    words: pa.Table
    """Each distinct word, with its `count` and its `places` as unsigned 32-bit integers."""
    lengths: NDArray[np.int64]
    """Of each sentence, in words: punctuation is not counted."""


def build_index(sentences: Sequence[Sentence], language: str) -> Index:
    texts = pa.array([sentence.text for sentence in sentences], pa.string())
    analyses = pa.array([sentence.analysis for sentence in sentences], pa.string())
    chunks = pc.split_pattern(pc.coalesce(analyses, texts), " ")
    encoded = chunks.flatten().dictionary_encode()

    # Python sees each distinct chunk once. numpy then lays out the running text.
    numbers: dict[tuple[str, ...], int] = {}
    pieces: list[int] = []
    ends = [0]
    for chunk in encoded.dictionary.to_pylist():
        pieces += [numbers.setdefault(token[2:], len(numbers)) for token in chunk_tokens(chunk)]
        ends.append(len(pieces))
    kinds = encoded.indices.to_numpy()
    sizes = np.diff(ends)[kinds]
    stream = np.array(pieces, np.int32)[np.repeat(np.array(ends)[kinds], sizes) + ranks(sizes)]
    bounds = np.concatenate([[0], np.cumsum(sizes)])[chunks.offsets.to_numpy()]
    sentence = np.repeat(np.arange(len(sentences)), np.diff(bounds))
    places = (sentence << TOKEN_BITS) + ranks(np.diff(bounds))

    entries = [_entry(word, language) for word in numbers]
    counts = np.bincount(stream, minlength=len(entries))
    by_word = np.sort((stream.astype(np.int64) << 32) + places).astype("<u4")
    words = pa.table(
        {
            **dict(zip(Word._fields, map(list, zip(*entries, strict=True)), strict=True)),
            **_postings(counts, by_word),
        }
    )
    is_word = np.array([form[0].isalnum() for form, *_ in numbers])
    lengths = np.bincount(sentence[is_word[stream]], minlength=len(sentences))
    return Index(pa.table({"text": texts, "analysis": analyses}), words.sort_by("key"), lengths)


def _postings(counts: NDArray[np.int64], places: NDArray[np.uint32]) -> dict[str, pa.Array]:
    offsets = np.concatenate([[0], np.cumsum(4 * counts)]).astype(np.int32)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(places)]
    return {
        "count": pa.array(counts, pa.int32()),
        "places": pa.Array.from_buffers(pa.binary(), len(counts), buffers),
    }


def held_postings(postings: pa.Table, segment: int, shelf: Shelf) -> pa.Table:
    """With only the places that lie in the shelf's documents, and the words that have any."""
    places = np.frombuffer(b"".join(postings["places"].to_pylist()), "<u4")
    held = shelf.holders(np.add(places, segment << SEGMENT_SHIFT, dtype=np.int64)) >= 0
    rows = np.arange(len(postings)).repeat(postings["count"].to_numpy())
    counts = np.bincount(rows[held], minlength=len(postings))
    kept = pa.table({"word_id": postings["word_id"], **_postings(counts, places[held])})
    return kept.filter(counts > 0)


@lru_cache(maxsize=200_000)
def _entry(word: tuple[str, ...], language: str) -> tuple[object, ...]:
    form, modern, lemma, tag = word
    lemma = lemma or lemma_of(modern, language)
    word = (form, modern, lemma, tag)
    return (stable_hash(language, *word), *word, *[key(text, language) for text in word[:3]])

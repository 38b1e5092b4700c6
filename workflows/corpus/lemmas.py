"""The corpus as lemmas: single uses, and the whole text."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import pyarrow as pa

from sensedrift.core.corpus import tokens
from sensedrift.core.corpus.documents import GAP, Sentence
from sensedrift.core.corpus.running_text import RunningText, running_text
from sensedrift.core.corpus.shelf import Shelf
from sensedrift.core.corpus.tokens import bare
from sensedrift.core.progress import Progress, silent
from sensedrift.core.records import Dataset, Use
from sensedrift.core.span import Span
from sensedrift.core.vectors.stream import BREAK, Stretch
from sensedrift.store import documents, sentences, targets, words
from sensedrift.store.database import Connection, Store
from sensedrift.workflows.parallel import map_threads

_SEGMENTS_A_READ = 8


def lemmatised(store: Store, dataset: Dataset, uses: Sequence[Use]) -> list[Span]:
    """Each use's sentence as lemmas with a space between them: the corpus's own, if it has any."""
    with store.read() as db:
        stored = sentences.at(db, [(use.document_id or 0, use.position or 0) for use in uses])
        nouns = targets.nouns(db, dataset.id)
    found = []
    for use, sentence in zip(uses, stored, strict=True):
        span = use.span
        if sentence is None or sentence.text != use.text:
            span = use.normal if use.normal and use.sentence == use.span else use.sentence
            sentence = Sentence(span.text)
        known = bare(nouns.get(use.target_id, "")).replace(" ", "")
        found.append(tokens.lemmatised(sentence, span.start, span.end, dataset.language, known))
    return found


def lemma_stream(store: Store, dataset: Dataset, *, surface: bool = False) -> Iterator[Stretch]:
    """The documents that count, a segment at a time. With `surface`, words as they are written."""
    column = "form" if surface else "lemma"
    with store.read() as db:
        shelf = documents.shelf(db, dataset.id)
        vocabulary = words.vocabulary(db, dataset.id, [column])
    for text in segments(store, shelf, vocabulary):
        names = vocabulary[column].take(text.words).combine_chunks()
        distinct = names.dictionary_encode()
        spelled = distinct.dictionary.to_pylist()
        ids = distinct.indices.to_numpy()[text.kinds].astype(np.int32)
        _break_at_gaps(ids, spelled)
        ends = np.append(np.flatnonzero(np.diff(text.places) > 1) + 1, len(ids))
        yield Stretch(spelled, np.insert(ids, ends, BREAK))


def segments(
    store: Store,
    shelf: Shelf,
    vocabulary: pa.Table,
    without: Sequence[int] = (),
    progress: Progress = silent,
) -> Iterator[RunningText]:
    """Without the words of these ids. The store is free while the caller works on them."""
    word_ids = vocabulary["id"].to_numpy()
    numbers = shelf.segments()

    def text(db: Connection, number: int) -> RunningText:
        return running_text(number, words.segment(db, number, without), word_ids, shelf)

    for done in range(0, len(numbers), _SEGMENTS_A_READ):
        progress("reading the corpus", done, len(numbers))
        with store.read() as db:
            read = map_threads(partial(text, db), numbers[done : done + _SEGMENTS_A_READ])
        yield from read


def _break_at_gaps(ids: np.ndarray, spelled: list[str]) -> None:
    if all(mark in spelled for mark in GAP.text):
        opening, dots, closing = map(spelled.index, GAP.text)
        gaps = np.flatnonzero((ids[:-2] == opening) & (ids[1:-1] == dots) & (ids[2:] == closing))
        ids[np.add.outer(gaps, np.arange(3))] = BREAK

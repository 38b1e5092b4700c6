"""Searching a stored corpus."""

from collections.abc import Mapping, Sequence
from typing import Any

from sensedrift.core.corpus.documents import Sentence
from sensedrift.core.corpus.patterns import Pattern
from sensedrift.core.corpus.places import TOKEN_BITS, TOKEN_MASK
from sensedrift.core.corpus.search import Hits, Match, fillers, search, slots_of
from sensedrift.core.corpus.shelf import Shelf
from sensedrift.core.corpus.spelling import SPELLINGS
from sensedrift.core.records import Dataset, Use
from sensedrift.store import sentences, words
from sensedrift.store.database import Connection


def find(db: Connection, dataset: Dataset, patterns: Sequence[Pattern], shelf: Shelf) -> list[Hits]:
    """The hits of each pattern in the documents on the shelf, in one pass over the index."""
    slots = slots_of(patterns)
    keys = {key for slot in slots for key in slot.keys}
    known = words.with_keys(db, dataset.id, keys, any(slot.lemmas == "any" for slot in slots))
    filled = fillers(slots, known, dataset.language)
    postings = words.postings(db, dataset.id, {word for ids in filled.values() for word in ids})
    return [shelf.held(hits) for hits in search(patterns, filled, postings)]


def matches(
    db: Connection, shelf: Shelf, found: Sequence[Hits], read: dict[int, Sentence] | None = None
) -> list[list[Match]]:
    """Each hit with its sentence. `read` keeps sentences by id, so that none is read twice."""
    read = {} if read is None else read
    wanted = {key for hits in found for key in (hits.places >> TOKEN_BITS).tolist()}
    read.update(sentences.by_id(db, sorted(wanted - read.keys())))

    def resolved(hits: Hits) -> list[Match]:
        rows, ids = shelf.holders(hits.places), hits.places >> TOKEN_BITS
        positions = ids - shelf.first_sentences[rows]
        ranks = hits.places & TOKEN_MASK
        columns = (shelf.ids[rows], positions, ids, hits.spellings, ranks, hits.lengths)
        return [
            Match(document, position, read[key], SPELLINGS[how], *at)
            for document, position, key, how, *at in zip(
                *(column.tolist() for column in columns), strict=True
            )
        ]

    return [resolved(hits) for hits in found]


def as_uses(found: Sequence[Match], described: Mapping[int, Mapping[str, Any]]) -> list[Use]:
    """Uses of no target, to be read. `described` has the details of their documents."""
    return [
        Use(
            *(0, 0, "", match.sentence.text, match.start, match.end),
            document_id=match.document_id,
            position=match.position,
            **described[match.document_id],
        )
        for match in found
    ]

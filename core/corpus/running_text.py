"""A segment's text, rebuilt as arrays from its word index."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from sensedrift.core.corpus.places import SEGMENT_SHIFT
from sensedrift.core.corpus.search import Places
from sensedrift.core.corpus.shelf import Integers, Shelf


@dataclass(frozen=True)
class RunningText:
    """Tokens in the order of the text. `words[kinds]` are their rows in the vocabulary."""

    words: Integers
    kinds: NDArray[np.int64]
    places: Places


def running_text(segment: int, postings: pa.Table, word_ids: Integers, shelf: Shelf) -> RunningText:
    """Of the documents on the shelf. `word_ids` are those of the vocabulary, in rising order."""
    blobs = postings["places"].cast(pa.large_binary()).combine_chunks()
    counts = postings["count"].to_numpy()
    # As the upper half of one integer, a token's place sorts its word along with it.
    tokens = np.empty((counts.sum(), 2), "<u4")
    tokens[:, 0] = np.arange(len(counts), dtype="<u4").repeat(counts)
    tokens[:, 1] = np.frombuffer(blobs.buffers()[2], "<u4", len(tokens))
    tokens.view("<u8").ravel().sort()
    places = np.add(tokens[:, 1], segment << SEGMENT_SHIFT, dtype=np.int64)
    held = shelf.held_in_order(places)
    words = _rows(postings["word_id"].to_numpy(), word_ids)
    return RunningText(words, tokens[:, 0][held].astype(np.int64), places[held])


def _rows(wanted: Integers, ordered: Integers) -> Integers:
    """Searching in rising order spares the processor's cache."""
    order, rows = wanted.argsort(), np.empty_like(wanted)
    rows[order] = ordered.searchsorted(wanted[order])
    return rows

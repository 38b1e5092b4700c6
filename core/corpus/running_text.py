"""A segment's text, rebuilt as arrays from its word index."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from sensedrift.core.arrays import ranges
from sensedrift.core.corpus.places import SEGMENT_SHIFT, TOKEN_BITS, TOKEN_MASK
from sensedrift.core.corpus.search import Places
from sensedrift.core.corpus.shelf import Integers, Shelf


@dataclass(frozen=True)
class RunningText:
    """Tokens in the order of the text. `words[kinds]` are their rows in the vocabulary."""

    words: Integers
    kinds: NDArray[np.int32]
    places: Places


def running_text(segment: int, postings: pa.Table, word_ids: Integers, shelf: Shelf) -> RunningText:
    """Of the documents on the shelf. `word_ids` are those of the vocabulary, in rising order."""
    blobs = postings["places"].cast(pa.large_binary()).combine_chunks()
    counts = postings["count"].to_numpy()
    inside = np.frombuffer(blobs.buffers()[2], "<u4", int(counts.sum()))
    # A sentence's ranks have no gaps, so each token can be put straight into its slot.
    sentence = (inside >> TOKEN_BITS).astype(np.intp)
    lengths = np.bincount(sentence)
    starts = np.cumsum(lengths) - lengths
    kinds = np.empty(len(inside), np.int32)
    kinds[starts[sentence] + (inside & TOKEN_MASK)] = np.arange(len(counts)).repeat(counts)
    beginnings = (segment << SEGMENT_SHIFT) + (np.arange(len(lengths)) << TOKEN_BITS)
    held = shelf.holders(beginnings) >= 0
    words = np.searchsorted(word_ids, postings["word_id"].to_numpy())
    return RunningText(words, kinds[held.repeat(lengths)], ranges(beginnings[held], lengths[held]))

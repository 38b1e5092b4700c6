"""Which vector of a use is wanted."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["word", "slot", "marked"]


@dataclass(frozen=True, slots=True)
class View:
    """The mean over `layers` (n is the output of encoder layer n, 0 the input embeddings) of

    - word: the target's own pieces;
    - slot: one mask token that stands in for the whole target;
    - marked: every piece of the text, with the target between `<t>` and `</t>`.

    At most `window` pieces around the target are read, the model's special tokens included.
    """

    kind: Kind
    layers: tuple[int, ...]
    window: int = 128


Reading = tuple[View, ...]
"""Views that differ only in their layers, so that one pass through the model gives them all."""

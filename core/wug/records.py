"""What WUG files and the store exchange. A use is named by its target and its identifier."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from sensedrift.core.span import Span

UNBIASED = ("random", "balanced")
"""The strategies whose pairs may enter EARLIER, LATER and COMPARE."""

IMPORTED_GROUPING = "imported_grouping"
"""The column that keeps a use's own grouping where an export gives it the name of its era."""

Extra = dict[str, str]
"""Cells that sensedrift keeps only to write them out again, by their columns' names."""


def tidy_name(text: str) -> str:
    """Of a target or an annotator."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


class Spellings(dict[str, str]):
    """Annotators' names as first written. "Ann" must not seem to agree with "ann"."""

    def __init__(self, known: Sequence[str] = ()) -> None:
        super().__init__({tidy_name(name).casefold(): name for name in known})
        self.update({name: name for name in known})

    def __missing__(self, name: str) -> str:
        tidy = tidy_name(name)
        return self.setdefault(name, self.setdefault(tidy.casefold(), tidy))


@dataclass(slots=True)
class WugUse:
    lemma: str
    identifier: str
    text: str
    start: int
    end: int
    sentence_start: int
    sentence_end: int
    year: int | None = None
    grouping: str | None = None
    normal: Span | None = None
    system_identifier: str | None = None
    extra: Extra = field(default_factory=dict)
    sampled: bool = False
    set_aside: bool = False
    in_corpus: bool = field(default=False, compare=False)
    """Then its identifier is sensedrift's own, and stays when its sentence is corrected."""
    source: int | None = field(default=None, compare=False, repr=False)
    """A hash of the path of the file that dated it."""
    own_grouping: str | None = field(default=None, compare=False)
    """Of a stored use, whose `grouping` may be the name of its era."""


@dataclass(frozen=True, slots=True)
class Passage:
    """All that an annotator may know of a use: its text, its target and the target's sentence."""

    text: str
    start: int
    end: int
    sentence_start: int
    sentence_end: int


@dataclass(slots=True)
class Pair:
    """Two uses put up for judging. The strategy is None unless sensedrift chose them."""

    lemma: str
    first: str
    second: str
    instance: str
    strategy: str | None = None
    round: int | None = None
    withdrawn: bool = False


@dataclass(slots=True)
class Judgment:
    lemma: str
    first: str
    second: str
    annotator: str
    value: float
    comment: str = ""
    round: int | None = None
    strategy: str | None = None
    extra: Extra = field(default_factory=dict)
    planned_round: int | None = None
    """The round of the batch that the pair went out in, where the file names none."""
    sheet: str = field(default="", compare=False)
    """The file that it came in."""


@dataclass(frozen=True, slots=True)
class Origin:
    """Whose clusters these are: graph, fused, published, gold or model; and which of that kind."""

    kind: str
    name: str = ""

    @property
    def human(self) -> bool:
        return self.kind not in ("fused", "model")

    def answers_to(self, wanted: str) -> bool:
        """Its kind, its name or both, in any letter case."""
        names = self.kind, self.name or self.kind, str(self)
        return wanted.strip().casefold() in map(str.casefold, names)

    def __str__(self) -> str:
        return f"{self.kind}:{self.name}" if self.name else self.kind


GRAPH, FUSED, MODEL = Origin("graph"), Origin("fused"), Origin("model")


@dataclass(slots=True)
class Label:
    """A use's cluster as a file writes it: a number, a sense's name, or -1 for none."""

    origin: Origin
    lemma: str
    identifier: str
    cluster: str


@dataclass(slots=True)
class SenseDefinition:
    lemma: str
    sense: str
    description: str


@dataclass(slots=True)
class SenseChoice:
    """The definition that one annotator chose for a use."""

    lemma: str
    identifier: str
    annotator: str
    sense: str
    comment: str


@dataclass(slots=True)
class ControlAnswer:
    """`question` is a hash of the two contexts."""

    annotator: str
    question: int
    expected: float
    value: float


@dataclass
class Batch:
    """Everything that one import brings or one export takes."""

    uses: list[WugUse] = field(default_factory=list)
    pairs: list[Pair] = field(default_factory=list)
    judgments: list[Judgment] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    definitions: list[SenseDefinition] = field(default_factory=list)
    choices: list[SenseChoice] = field(default_factory=list)
    controls: list[ControlAnswer] = field(default_factory=list)
    exclusions: dict[str, str] = field(default_factory=dict)
    """The reason for each excluded annotator."""
    guessed: dict[str, str] = field(default_factory=dict)
    """Annotators whom only a file's name gave, each with that file."""
    corrected: list[WugUse] = field(default_factory=list)
    """Stored uses that the file they came from now dates or groups otherwise."""
    disputed: list[WugUse] = field(default_factory=list)
    """Those that another file does, which may be an export from before a correction."""

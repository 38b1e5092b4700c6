"""The things that a study is made of."""

from dataclasses import dataclass

from sensedrift.core.seeds import stable_hash
from sensedrift.core.span import Span


@dataclass(frozen=True, slots=True)
class Dataset:
    """What one or more imports brought: a corpus, judged uses, or both."""

    id: int
    name: str
    language: str


@dataclass(frozen=True, slots=True)
class Era:
    """A range of years, both included, or a grouping that came with the data."""

    name: str
    first_year: int | None = None
    last_year: int | None = None
    grouping: str | None = None

    @property
    def label(self) -> str:
        if self.first_year is None:
            return f"era {self.name}" if self.name.isdecimal() else self.name
        return f"{self.name} {self.first_year}–{self.last_year}"

    def meets(self, first_year: int, last_year: int) -> bool:
        return (self.first_year or 0) <= last_year and first_year <= (self.last_year or 0)


@dataclass(frozen=True, slots=True)
class Target:
    """A word under study. Words that only serve another's study have a `role` of their own."""

    id: int
    dataset_id: int
    name: str
    modifier: str | None = None
    head: str | None = None
    role: str = "target"


@dataclass(frozen=True, slots=True)
class Use:
    """One occurrence of a target. `text[start:end]` is the target as written."""

    id: int
    target_id: int
    identifier: str
    text: str
    start: int
    end: int
    year: int | None = None
    era: str | None = None
    sentence_start: int | None = None
    sentence_end: int | None = None
    normal_text: str | None = None
    normal_start: int | None = None
    normal_end: int | None = None
    document_id: int | None = None
    position: int | None = None
    title: str | None = None
    author: str | None = None
    genre: str | None = None
    pooled: bool = False
    """Whether its document is a pool of sentences, and no single work."""

    @property
    def work(self) -> int | None:
        return None if self.pooled else self.document_id

    @property
    def span(self) -> Span:
        return Span(self.text, self.start, self.end)

    @property
    def sentence(self) -> Span:
        """The target's own sentence, where `text` is a longer context."""
        first, last = self.sentence_start or 0, self.sentence_end or len(self.text)
        if not first <= self.start < self.end <= last:
            return self.span
        return Span(self.text[first:last], self.start - first, self.end - first)

    @property
    def normal(self) -> Span | None:
        """The context in modern spelling, where the source gave one."""
        if self.normal_text is None or self.normal_start is None or self.normal_end is None:
            return None
        return Span(self.normal_text, self.normal_start, self.normal_end)


def target_id(dataset: Dataset, name: str, role: str = "target") -> int:
    """The same after a target is removed and added again."""
    return stable_hash(dataset.name, role, name)


def constituent_id(dataset: Dataset, compound: str, side: str, word: str) -> int:
    """A word is stored anew for each compound, with its uses outside that one."""
    return target_id(dataset, f"{word} outside {compound}", side)


def use_id(target: int, identifier: str) -> int:
    """The key on which edits and judgments hang. `identifier` is unique within a target."""
    return stable_hash(target, identifier)

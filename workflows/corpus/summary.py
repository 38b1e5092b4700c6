"""What an import of a corpus says at its end."""

from dataclasses import dataclass, field

from sensedrift.core.display import counted

_MOST_NAMED = 10


@dataclass
class CorpusImport:
    """`documents` and `tokens` count what was new, and `known` the documents that were not."""

    dataset: str
    language: str
    documents: int = 0
    tokens: int = 0
    known: int = 0
    corrected: int = 0
    """Known documents whose details a table or their header has changed."""
    unchanged_files: int = 0
    replaced: list[str] = field(default_factory=list)
    repeats: list[str] = field(default_factory=list)
    """Files that have much of another's text, and do not replace it."""
    kept: list[str] = field(default_factory=list)
    """What a file held before it was overwritten with other texts."""
    undated: dict[str, int] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        lines = list(self.notes)
        undated = [
            f"{name} ({n:,} documents)" if n > 1 else name for name, n in self.undated.items()
        ]
        dating = "`documents set`, --metadata or a table's --year-column"
        for heading, items in (
            ("Not read", self.problems),
            (
                "Changed since the last import, and replaced",
                _first([*dict.fromkeys(self.replaced)]),
            ),
            ("Its file holds other text now, and this still counts", self.kept),
            ("Counted twice until one is left out with `documents exclude`", self.repeats),
            (f"Undated, so in no era until dated with {dating}", undated),
        ):
            lines += [f"{heading}:", *(f"  {item}" for item in items)] if items else []
        before = (
            (self.known, "document", "repeated or there already"),
            (self.corrected, "document", "given other details"),
            (self.unchanged_files, "file", "unchanged"),
        )
        skipped = "; ".join(f"{counted(n, noun)} {how}" for n, noun, how in before if n)
        added = f"added {counted(self.documents, 'document')} with {counted(self.tokens, 'token')}"
        lines.append(f"{self.dataset} ({self.language}): {added}{f' ({skipped})' * bool(skipped)}.")
        return "\n".join(lines)


def _first(names: list[str]) -> list[str]:
    more = len(names) - _MOST_NAMED
    return [*names[:_MOST_NAMED], f"and {more:,} more"] if more > 1 else names

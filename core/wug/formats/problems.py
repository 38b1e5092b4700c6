"""Bad rows, gathered so that one message can list them."""

from dataclasses import dataclass, field

from sensedrift.core.errors import SensedriftError

UNKNOWN_USE = "no use has the identifier"
_MOST_LISTED = 50
_MOST_CHARACTERS = 200


class BadRow(Exception):
    """What is wrong with one row."""


@dataclass
class Problems:
    bad_rows: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was read, but should not pass unmentioned."""

    def add(self, label: str, line: int, cause: object) -> None:
        self.bad_rows.append(f"{label}, line {line}: {str(cause)[:_MOST_CHARACTERS]}.")

    def check(self) -> None:
        if count := len(self.bad_rows):
            more = [f"… and {count - _MOST_LISTED:,} more."] if count > _MOST_LISTED else []
            lines = [f"Bad rows: {count:,}.", *self.bad_rows[:_MOST_LISTED], *more]
            remedy = "Nothing was stored. Correct or remove them and try again."
            if all(UNKNOWN_USE in row for row in self.bad_rows):
                remedy += " If they are right, import their uses or add their target first."
            raise SensedriftError("\n".join(lines) + "\n", remedy)

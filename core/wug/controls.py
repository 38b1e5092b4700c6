"""Control questions: pairs on which any attentive speaker agrees."""

from collections.abc import Sequence
from dataclasses import dataclass

from sensedrift.core.errors import SensedriftError
from sensedrift.core.files.decoding import read_text
from sensedrift.core.files.sources import Source
from sensedrift.core.files.tables import Row, read_table
from sensedrift.core.seeds import stable_hash
from sensedrift.core.wug.formats.judgments import value_of
from sensedrift.core.wug.formats.problems import BadRow, Problems
from sensedrift.core.wug.records import Passage

_BUILT_IN = {
    "en": (
        ("They moored the boat to the *bank* and ate.", "The *bank* refused him a second loan.", 1),
        ("She lit a *candle* as it grew dark.", "The *candle* on the table had burnt low.", 4),
        ("A *bat* flew out of the barn at dusk.", "He swung the *bat* and missed the ball.", 1),
        ("The *horse* was led back to its stable.", "He saddled his *horse* and rode off.", 4),
        ("She struck a *match* to light the stove.", "Our team lost the *match* by one goal.", 1),
        (
            "Heavy *rain* fell all through the night.",
            "We waited indoors for the *rain* to stop.",
            4,
        ),
    ),
    "de": (
        ("Sie saßen auf einer *Bank* im Park.", "Die *Bank* gewährte ihm keinen Kredit.", 1),
        ("Als es dunkelte, zündete sie eine *Kerze* an.", "Die *Kerze* war fast abgebrannt.", 4),
        ("Der König bewohnte ein prächtiges *Schloss*.", "Der Schlüssel klemmte im *Schloss*.", 1),
        ("Das *Pferd* wurde in den Stall geführt.", "Er sattelte sein *Pferd* und ritt fort.", 4),
        ("Am Waldrand steht eine hohe *Kiefer*.", "Vom Kauen tat ihm der *Kiefer* weh.", 1),
        ("Die ganze Nacht fiel starker *Regen*.", "Wir warteten, bis der *Regen* aufhörte.", 4),
    ),
}


@dataclass(frozen=True)
class Control:
    passages: tuple[Passage, Passage]
    expected: float

    @property
    def key(self) -> int:
        """Short enough for a file's cell."""
        return stable_hash(*(passage.text for passage in self.passages)) >> 4


def built_in(language: str) -> list[Control]:
    if language not in _BUILT_IN:
        raise SensedriftError(
            f"There are no built-in control questions for '{language}'.",
            "Give your own with --controls-file.",
        )
    return [Control((_marked(a), _marked(b)), value) for a, b, value in _BUILT_IN[language]]


def read_controls(sources: Sequence[Source]) -> list[Control]:
    """From tables with the columns context1, context2 and judgment."""
    found, problems = [], Problems()
    for source in sources:
        wanted = ["context1", "context2", ("judgment", "judgement")]
        for row in read_table(read_text(source), source.label, wanted).rows:
            try:
                found.append(_control(row))
            except BadRow as cause:
                problems.add(source.label, row.line, cause)
    problems.check()
    if not found:
        raise SensedriftError("The file has no control questions.", "Put one in each row.")
    return found


def _control(row: Row) -> Control:
    if not (expected := value_of(row.get("judgment", "judgement"))):
        raise BadRow("a control question needs an answer from 1 to 4")
    return Control((_marked(row.get("context1")), _marked(row.get("context2"))), expected)


def _marked(text: str) -> Passage:
    parts = text.split("*")
    if len(parts) != 3 or not parts[1].strip():
        raise BadRow("the target must stand between two asterisks, as in: the *bank* of a river")
    start = len(parts[0])
    return Passage("".join(parts), start, start + len(parts[1]), 0, len(text) - 2)

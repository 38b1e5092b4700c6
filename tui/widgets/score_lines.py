"""A target's scores with their evidence, in two lines."""

from rich.text import Text

from sensedrift.core.change.verdict import Evidence
from sensedrift.core.display import counted
from sensedrift.tui.tabs import Shown
from sensedrift.tui.text import join, keyed, percent, plain, score
from sensedrift.tui.widgets.targets import verdict_text
from sensedrift.workflows.scores import ScoreRow


def score_lines(shown: Shown, evidence: Evidence | None, busy: bool, width: int) -> list[Text]:
    row = shown.scores
    if not len(shown.senses.uses.id):
        return [keyed("No use of it was found. `F` adds other spellings, `K` searches the corpus.")]
    if row.run is None:
        if busy:
            return [keyed("A job is under way. Senses appear here as soon as they are found.")]
        if len(shown.senses.eras) < 2:
            return [keyed("Choose two eras with `e`, then run with `r`.")]
        return [keyed("No senses yet. `r` runs it; `R` opens the settings first.")]
    if row.outdated:
        return [
            join(verdict_text(row), keyed(": `r` runs it again.")),
            plain("The eras or the uses have changed since this run.", "muted"),
        ]
    if row.change is None:
        return [plain(f"No score: {row.reason}.", "warning")]
    # The fullest wording that fits.
    others = [_others(shown, evidence, detail) for detail in (2, 1, 0)]
    return [
        _change(row, width),
        next((line for line in others if line.cell_len <= width), others[-1]),
    ]


def _fact(name: str, value: float | None, *ends: float | None, digits: int = 2) -> Text:
    interval = f" [{score(ends[0])}, {score(ends[1])}]" if ends and ends[0] is not None else ""
    return join(plain(f"{name} ", "muted"), score(value, digits), plain(interval, "muted"))


def _change(row: ScoreRow, width: int) -> Text:
    verdict = plain(f"No test: {row.reason}.", "warning") if row.reason else verdict_text(row)
    facts = [verdict, _fact("change", row.change, row.low, row.high)]
    if row.p is not None:
        facts += [
            _fact("shift", row.shift),
            _fact("p", row.p, digits=3),
            _fact("q", row.q, digits=3),
        ]
    if row.control_rank is not None:
        rank = join(plain("> ", "muted"), percent(row.control_rank))
        room = width - join(*facts, rank, gap="  ").cell_len
        words = " of controls" if room >= len(" of controls") else " controls"
        facts.append(join(rank, plain(words, "muted")))
    return join(*facts, gap="  ")


def _others(shown: Shown, evidence: Evidence | None, detail: int) -> Text:
    row, senses = shown.scores, shown.senses
    ends: list[tuple[float | None, ...]] = [(), (), ()]
    if evidence and detail > 1:
        ends[0] = evidence.jsd_low, evidence.jsd_high
        ends[1:] = (evidence.apd_low, evidence.apd_high), (evidence.prt_low, evidence.prt_high)
    basis = f"after {counted(senses.edits, 'edit')}" if senses.edits else "from the senses"
    jsd = join(_fact("JSD", senses.jsd, *ends[0]), plain(basis if detail else "", "muted"), gap=" ")
    vectors = _fact("APD", row.apd, *ends[1]), _fact("PRT", row.prt, *ends[2])
    return join(jsd, "   ", join(*vectors, plain("do not depend on senses", "muted"), gap=" "))

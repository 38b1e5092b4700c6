"""The steps of a study, shown until it has targets."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text

from sensedrift.tui.text import join, plain, wrap
from sensedrift.tui.widgets.lines import Lines
from sensedrift.workflows.scores import Overview

_NUMBERED = 4


@dataclass(frozen=True)
class Step:
    key: str
    title: str
    detail: str
    done: bool = False


class StartGuide(Lines):
    row_height = 3
    _steps: Sequence[Step] = ()

    def show_progress(self, overview: Overview | None, importing: bool) -> None:
        corpus = overview and f"{overview.dataset.name} ({overview.dataset.language})"
        if importing:
            corpus = "Reading it now. That goes on if you quit; J shows how far it is."
        eras = overview and " · ".join(era.label for era in overview.eras)
        steps = [
            Step(
                "i",
                "Import a corpus",
                corpus or "Dated texts, or judged uses (WUG): a file, a folder or an archive.",
                bool(corpus) and not importing,
            ),
            Step(
                "e",
                "Choose the eras",
                eras or "Two or more ranges of years to compare.",
                bool(eras),
            ),
            Step(
                "t",
                "Add targets",
                "Any word, or compounds such as “gold mine”. d discovers some for you.",
            ),
            Step("r", "Run", "Find each target's senses, and score how far they changed."),
        ]
        if overview is None and not importing:
            steps.append(
                Step(
                    "M",
                    "Or try the demo",
                    "Compounds in the US State of the Union addresses since 1790.",
                )
            )
        if steps != self._steps:
            self._steps = steps
            self.reset(len(steps), next(n for n, step in enumerate(steps) if not step.done))

    def header(self, width: int) -> Sequence[Text]:
        intro = "See how the senses of compounds and other words change over time."
        return [
            Text(),
            *(join(" ", line) for line in wrap(plain(intro, "bold"), width - 1)),
            Text(),
        ]

    def row(self, index: int, width: int) -> Sequence[Text]:
        step = self._steps[index]
        number = (
            plain("✓", "accent")
            if step.done
            else plain(str(index + 1) if index < _NUMBERED else " ")
        )
        title = join(" ", number, "  ", plain(step.title, "bold"), "  ", plain(step.key, "key"))
        return [
            title,
            *(join("    ", line) for line in wrap(plain(step.detail, "muted"), width - 4)),
        ]

    def take(self, step: int) -> None:
        if step < min(self.count, _NUMBERED):
            self.go(step)
            self.entered()

    def entered(self) -> None:
        self.app.simulate_key(self._steps[self.cursor].key)

"""Rating pairs of uses. Nothing on this screen tells their eras, senses or others' ratings."""

import asyncio
from collections.abc import Callable, Sequence

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult

from sensedrift.core.display import counted
from sensedrift.core.wug.guidelines import GUIDELINES
from sensedrift.tui.screens.form import Field, Form
from sensedrift.tui.screens.page import Page, Pane
from sensedrift.tui.text import fit, join, plain, wrap
from sensedrift.tui.widgets.bars import StatusBar
from sensedrift.tui.widgets.passage import PassageView
from sensedrift.tui.widgets.prose import Prose
from sensedrift.tui.widgets.sheet import Sheet
from sensedrift.workflows.wug.annotation import Question, Sitting

_ORDER = (1, 2, 3, 4, 0)
_PAINTING = 0.05


class _Banner(Sheet):
    """One line of `parts`, which stands where the top bar would name the eras."""

    parts: Sequence[Text] = ()

    def draw(self, width: int, height: int) -> Sequence[Text]:
        return [join(" ", join(*self.parts, gap="  "))]


class _Scale(Sheet):
    labels: Sequence[str] = ()
    note = Text()

    def draw(self, width: int, height: int) -> Sequence[Text]:
        keys = [join(plain(str(n), "key"), self.labels[n], gap=" ") for n in _ORDER]
        for rating, key in zip(_ORDER, keys, strict=True):
            key.stylize(Style.from_meta({"rating": rating}))
        spare = width - 1 - sum(key.cell_len for key in keys)
        gap = max(min(spare // 4, 5), 1)
        return [
            join(" ", line) for line in (self.note, *wrap(join(*keys, gap=" " * gap), width - 1))
        ]

    def on_click(self, event: events.Click) -> None:
        """The second half of a double click would rate the next pair unseen."""
        if "rating" in event.style.meta and event.chain == 1:
            self.app.simulate_key(str(event.style.meta["rating"]))


class AnnotationScreen(Page):
    """The next pair is chosen while this one is read, so that only saving stands between them."""

    scopes: Sequence[str] = ("annotation",)
    question: Question | None = None
    comment = ""
    busy = True

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting = sitting
        self.language = "de" if sitting.dataset.language == "de" else "en"
        self._banner, self._scale = _Banner(id="sitting"), _Scale(id="scale")
        self._bars = (self._banner, StatusBar())  # type: ignore[assignment]
        self._passages = (PassageView(), PassageView())
        self._undone: list[Question] = []
        self._upcoming: asyncio.Future[Question | None] | None = None
        self._scale.labels = GUIDELINES[self.language].scale

    def body(self) -> ComposeResult:
        yield from (Pane(passage) for passage in self._passages)
        yield self._scale

    def reload(self) -> None:
        if self._upcoming is None:
            self._tell("Choosing the first pair…")
            self._look_ahead()
            self.explorer.attempt(self._advance)
            if self.sitting.asker.is_new:
                self.guide()

    def _look_ahead(self) -> None:
        async def choose() -> Question | None:
            await asyncio.sleep(_PAINTING)  # or this thread would hold up the pair on screen
            return await asyncio.to_thread(self.sitting.next)

        self._upcoming = asyncio.ensure_future(choose())

    async def _advance(self) -> None:
        self.question = None  # if choosing fails, the pair just judged must not be judged again
        try:
            if self._undone:
                self.question = self._undone.pop()
            elif self._upcoming:
                # The look ahead did not know the last judgment, which may unsettle the senses.
                self.question = await self._upcoming or await asyncio.to_thread(self.sitting.next)
                if self.question:
                    self._look_ahead()
        finally:
            self.comment, self.busy = "", False
            self._show()

    def _show(self) -> None:
        for side, view in enumerate(self._passages):
            if self.question:
                view.show_passage(self.question.passages[side])
            else:
                view.show_text([] if side else self._ending())
        sitting, guide = self.sitting, GUIDELINES[self.language]
        judged = sitting.asker.judged_before + len(sitting.answers)
        left = "" if sitting.left is None else f"{sitting.left:,} to go"
        self._banner.parts = [
            plain("sensedrift", "key"),
            plain(sitting.annotator, "bold"),
            *(plain(text, "muted") for text in (f"{judged:,} judged", left)),
        ]
        self._scale.labels = guide.scale
        prompt = guide.question if self.question else ""
        self._tell(f"Comment: {self.comment}" if self.comment else prompt)
        self.repaint_bars()

    def _tell(self, note: str) -> None:
        self._scale.note = plain(note, "warning" if self.comment else "muted")
        self._scale.repaint()

    def _ending(self) -> list[Text]:
        saved = counted(len(self.sitting.answers), "judgment")
        why = "You have judged every planned pair."
        if self.sitting.asker.settled:
            why = "The senses are settled: more pairs would hardly change them."
        elif self.sitting.asker.strategy:
            why = "This strategy has nothing more to ask."
        keys = join(plain("q", "key"), " leaves, and ", plain("m", "key"), " asks for more pairs.")
        return [Text(), plain(f"{why} This sitting saved {saved}.", "bold"), Text(), keys]

    async def rate(self, value: int) -> None:
        """Keys that arrive before the next pair shows are dropped: they would rate it unseen."""
        if self.busy or self.question is None:
            return
        await self._saving(self.sitting.judge, self.question, value, self.comment)
        self.busy = True
        await self._advance()

    async def _saving[T](self, work: Callable[..., T], *args: object) -> T:
        self.busy = True
        slow = asyncio.get_running_loop().call_later(0.4, self._tell, "Waiting for the store…")
        try:
            return await asyncio.to_thread(work, *args)
        finally:
            self.busy = False
            slow.cancel()

    async def undo(self) -> None:
        if self.busy:
            return
        if (answer := await self._saving(self.sitting.undo)) is None:
            self.explorer.say("This sitting has no judgment to take back.")
            return
        self._undone += [self.question] if self.question else []
        self.question, self.comment = answer.question, answer.comment
        self._show()
        self.explorer.say(f"Took back your {answer.value}. Rate this pair again.")

    async def write_comment(self) -> None:
        field = Field("comment", "Comment", self.comment, "It is saved with your next judgment.")
        form = Form("Comment on this pair", [field], lambda values: values, verb="keeps it")
        if self.question and (values := await self.explorer.ask(form)):
            self.comment = values["comment"]
            self._show()

    async def more(self) -> None:
        if self.question is None and not self.busy:
            self.busy = True
            self._upcoming = asyncio.ensure_future(asyncio.to_thread(self.sitting.more))
            await self._advance()

    def guide(self) -> None:
        self.app.push_screen(GuidelinesScreen(self), lambda _: None if self.busy else self._show())

    def back(self) -> None:
        self.explorer.leave()


class GuidelinesScreen(Page):
    scopes: Sequence[str] = ("guidelines", "page")

    def __init__(self, annotation: AnnotationScreen) -> None:
        super().__init__()
        self._annotation, self._text = annotation, Prose()
        self._pane = Pane(self._text)
        self._bars = (_Banner(id="sitting"), StatusBar())  # type: ignore[assignment]

    def body(self) -> ComposeResult:
        yield self._pane

    def reload(self) -> None:
        guide = GUIDELINES[self._annotation.language]
        rows = [
            (fit(join(plain(str(n), "key"), guide.scale[n], gap=" "), 22), plain(guide.examples[n]))
            for n in (4, 3, 2, 1, 0)
        ]
        advice = [line for text in guide.advice for line in (Text(), plain(text))]
        self._text.show_text([Text(), plain(guide.task), Text(), *rows, *advice])
        self._pane.entitle(guide.title)

    def translate(self) -> None:
        self._annotation.language = next(c for c in GUIDELINES if c != self._annotation.language)
        self.reload()

"""The first line, which says what is on screen, and the last, with jobs and keys."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text
from textual import events

from sensedrift.tui.text import fit, join, plain
from sensedrift.tui.widgets.sheet import Sheet

Button = tuple[Text, Callable[[], object]]
_GAP = 2


class _Bar(Sheet):
    _buttons: Sequence[tuple[range, Callable[[], object]]] = ()

    def lay_out(self, left: Sequence[Button], right: Sequence[Button], width: int) -> list[Text]:
        """The right side stays whole."""
        ends = join(*(text for text, _ in right), gap=" " * _GAP)
        room = max(width - ends.cell_len - 2, 0)
        buttons = []
        for x, side in ((1, left), (room + 1, right)):
            for text, press in side:
                buttons.append((range(x, x + text.cell_len), press))
                x += text.cell_len + _GAP
        self._buttons = buttons[::-1]
        starts = join(*(text for text, _ in left), gap=" " * _GAP)
        return [join(" ", fit(starts, room - bool(right)), " " * bool(right), ends)]

    def on_click(self, event: events.Click) -> None:
        for cells, press in self._buttons:
            if event.x in cells:
                self.explorer.attempt(press)
                return

    def key(self, key: str) -> Callable[[], object]:
        return partial(self.app.simulate_key, key)


class TopBar(_Bar):
    def draw(self, width: int, height: int) -> Sequence[Text]:
        left: list[Button] = [(plain("sensedrift", "key"), self.key(":"))]
        right: list[Button] = []
        if overview := self.explorer.main.overview:
            left.append((plain(overview.dataset.name, "bold"), self.key("D")))
            eras = [plain(era.label) for era in overview.pair or overview.eras]
            if eras:
                left.append((plain(" ▸ ", "muted").join(eras), self.key("p")))
            if self.explorer.main.desk.restricted:
                left.append((plain("restricted", "warning"), self.key("e")))
            room = width - sum(text.cell_len + _GAP for text, _ in left) - 2
            if run := self.explorer.main.run_shown:
                pinned = " only" if self.explorer.place.run else ""
                model = (run.settings.model or "").rstrip("/").rpartition("/")[2]
                row = self.explorer.main.targets.current
                stale = ", outdated" if row and row.outdated else ""
                parts = [f"run {run.id}{pinned}{stale}", run.settings.recipe, model]
                while len(parts) > 1 and join(*parts, gap=" · ").cell_len > room:
                    parts.pop()
                text = join(*parts, gap=" · ")
                text.stylize("warning" if pinned or stale else "muted")
                right.append((text, self.key("H")))
        return self.lay_out(left, right, width)


class StatusBar(_Bar):
    def draw(self, width: int, height: int) -> Sequence[Text]:
        if message := self.explorer.message:
            job = self._job(width)
            beside = job and len(message) + job.cell_len + 2 * _GAP <= width
            right: list[Button] = [(job, self.key("J"))] if beside else []
            return self.lay_out([(plain(message, "bold"), lambda: None)], right, width)
        left = [(text, self.key("J"))] if (text := self._job(width)) else []
        room = width - (text.cell_len + _GAP if text else 0) - 2
        hints, always = (self._hints(), self._ways_out()) if self.screen.is_active else ([], [])
        while hints and sum(t.cell_len + _GAP for t, _ in hints + always) > room:
            hints.pop()
        return self.lay_out(left, hints + always, width)

    def _job(self, width: int) -> Text:
        jobs = self.explorer.jobs
        active = sorted((job for job in jobs if job.active), key=lambda job: job.follow_up)
        if not active:
            if jobs and jobs[-1].status in ("interrupted", "failed"):
                return plain(f"job {jobs[-1].id} {jobs[-1].status} (J)", "warning")
            return Text()
        job, length = active[0], 20 if width >= 120 else 8
        filled = length * job.done // job.total if job.total else 0
        gauge = join(plain("━" * filled, "accent"), plain("─" * (length - filled), "faint"))
        waiting = f"+{len(active) - 1} queued" if active[1:] else ""
        counts = job.summary.removeprefix(job.stage) if job.stage else job.summary or "starting"
        ending = join(counts.strip(), plain(waiting, "muted"), gap="  ")
        # A width that grows in steps keeps the hints from jumping.
        # The stage gives way to the numbers.
        room = min(-(-(length + len(job.stage) + ending.cell_len + 2) // 16) * 16, width - 10)
        stage = plain(job.stage * (job.status == "running"))
        stage = fit(stage, min(stage.cell_len, max(room - length - ending.cell_len - 2, 0)))
        return fit(join(gauge, stage, ending, gap=" "), room)

    def _hints(self) -> list[Button]:
        app = self.explorer
        hints: dict[str, tuple[str, str]] = {}
        if not app.typing and not self.screen.has_class("empty"):
            for action, _ in app.available():
                if action.hint and (action.keys != "x" or app.offered("as_table")):
                    hints.setdefault(action.key_names[0], (action.keys.split()[0], action.hint))
        return [self._hint(name, *hint) for name, hint in hints.items()]

    def _ways_out(self) -> list[Button]:
        """These stay however little room there is."""
        if self.explorer.typing:
            return []
        inside = "page" in getattr(self.screen, "scopes", ()) or self.screen.has_class("inside")
        return [self._hint("Esc", "escape", "back")] * inside + [self._hint("?", "?", "help")]

    def _hint(self, name: str, key: str, meaning: str) -> Button:
        return join(plain(name, "key"), plain(meaning, "muted"), gap=" "), self.key(key)

"""The explorer without a terminal, worked by keys."""

import asyncio
import time

from textual import events
from textual.pilot import Pilot
from textual.widgets import Input

from sensedrift.tui.app import Explorer


class User:
    """Presses keys, waits until the app has caught up, and reads the screen."""

    def __init__(self, pilot: Pilot[None]) -> None:
        assert isinstance(pilot.app, Explorer)
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self) -> str:
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(strip.text.rstrip() for strip in strips)

    def send(self, *keys: str) -> None:
        """All at once, as over a slow link."""
        for key in keys:
            character = " " if key == "space" else key if len(key) == 1 else None
            self.app.post_message(events.Key(key, character))

    async def press(self, *keys: str) -> None:
        for key in keys:
            self.send(key)
            await self.settle()

    def fill(self, text: str) -> None:
        """The text field that has the focus, in place of what it holds."""
        assert isinstance(self.app.focused, Input), f"no field takes {text!r} in\n{self.screen}"
        self.app.focused.value = text

    async def settle(self, patience: float = 600) -> float:
        """Wait for the finished answer, and return the clock's reading when it was there."""
        calm: list[float] = []
        deadline = time.monotonic() + patience
        while len(calm) < 6:
            await asyncio.sleep(0.005)
            assert self.app.is_running, "the app has crashed"
            assert time.monotonic() < deadline, f"the app is still at work on\n{self.screen}"
            calm = [] if self._working() else [*calm, time.perf_counter()]
        return calm[0]

    def _working(self) -> bool:
        screen = self.app.screen
        nodes = [self.app, *screen.walk_children(with_self=True)]
        waiting = any(node.message_queue_size or not node.is_running for node in nodes)
        unpainted = screen._layout_required or screen._dirty_widgets or not screen.size
        saving = getattr(screen, "busy", False)
        return bool(self.app.reader.busy or waiting or unpainted or saving)

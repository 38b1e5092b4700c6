import asyncio
import os
import threading
import time
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from benchmarks import user
from sensedrift.tui.app import Explorer


class User(user.User):
    def line(self, text):
        """The first line of the screen that holds the text."""
        assert text in self.screen
        return next(line for line in self.screen.splitlines() if text in line)

    async def type(self, text):
        self.fill(text)
        await self.settle()

    async def glimpses(self, text, patience=60):
        """While the app may still be at work."""
        deadline = time.monotonic() + patience
        while text not in self.screen:
            assert self.app.is_running, "the app has crashed"
            assert time.monotonic() < deadline, f"{text!r} is not in\n{self.screen}"
            await asyncio.sleep(0.02)

    async def sees(self, text):
        await self.glimpses(text)
        await self.settle()

    def matches_snapshot(self, name):
        """SENSEDRIFT_UPDATE_SNAPSHOTS=1 writes it anew."""
        path = Path(__file__).parent / "snapshots" / f"{name}.txt"
        if os.environ.get("SENSEDRIFT_UPDATE_SNAPSHOTS"):
            path.write_text(self.screen + "\n", encoding="utf-8")
        assert self.screen + "\n" == path.read_text(encoding="utf-8")


@pytest.fixture
def explore(store, tmp_path, monkeypatch):
    """`async with explore() as user:` opens the explorer on `store`, in a folder of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("SENSEDRIFT_DEBUG", "1")  # a fault fails the test, and is not just shown
    monkeypatch.setenv("TERM", "xterm-256color")

    @asynccontextmanager
    async def opened(size=(120, 36)):
        # As `App.run` does, but not `run_test`.
        asyncio.get_running_loop().set_task_factory(asyncio.eager_task_factory)
        async with Explorer(store).run_test(size=size) as pilot:
            user = User(pilot)
            await user.settle()
            yield user

    return opened


@pytest.fixture
def hold_up(monkeypatch):
    """Makes a module's function wait until the event that this returns is set."""

    def hold_up(module, name):
        def held_up(*asked, **options):
            assert free.wait(60)
            return work(*asked, **options)

        free, work = threading.Event(), getattr(module, name)
        monkeypatch.setattr(module, name, held_up)
        return free

    return hold_up


@pytest.fixture
def patient_keys(monkeypatch):
    """Keys typed ahead wait for their screen however slow the machine is."""
    for module in ("app", "reading"):
        monkeypatch.setattr(f"sensedrift.tui.{module}.PATIENCE", 60)

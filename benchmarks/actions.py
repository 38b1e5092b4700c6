"""Each tab, screen and action of the explorer, from the key to the finished answer.

    python -m benchmarks.actions STORE [WORD...]

The app runs at 160×50 in a process of its own, with no terminal, on a copy of a store that has a
run. Each step is taken once, so its time includes what it imports. Words choose steps by name.
An action that starts a job counts until the job is queued: the rest is that command's time.
"""

import asyncio
import os
import shlex
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from typing import TYPE_CHECKING

import sensedrift
from benchmarks.user import User
from sensedrift.cli.startup import do_without_pandas
from sensedrift.store.database import Store
from sensedrift.tui.app import Explorer
from sensedrift.tui.place import Place
from sensedrift.tui.reading import favour_keys
from sensedrift.workflows import jobs
from sensedrift.workflows.jobs import control

if TYPE_CHECKING:
    from sensedrift.workflows.study import Study

FREEZE = "Longest wait for the screen to take a key"
_PAUSE = 0.3
"""Before the timed key. Nobody types faster after reading, and the app reads ahead meanwhile."""


@dataclass(frozen=True)
class Step:
    """From the list of targets, `keys` lead to a screen that `shows` a text. The last is timed.

    `=text` fills the field that has the focus. `prepare` gets the study and the target.
    """

    name: str
    keys: str
    shows: str = ""
    prepare: Callable[["Study", str], object] | None = None


_SENTENCES, _SENSE = "tab tab", "tab j"
# fmt: off
_BROWSING = (
    Step("The next target", "j", "All senses"),
    Step("A target far down the list", "G", "All senses"),
    Step("Find a target", "/ =e", "“e”"),
    Step("Sort the targets", "s =shift enter"),
    Step("Filter the targets", "s =uses enter f =several enter", "several senses"),
    Step("Palette", ":", "Commands"),
    Step("Help", "?", "What the scores mean"),
    Step("A sense's sentences", _SENSE, "Sense A"),
    Step("The last sentence", f"{_SENTENCES} G"),
    Step("Reorder the sentences", "o", "oldest first"),
    Step("Find in the sentences", f"{_SENTENCES} / =in", "with “in”"),
    Step("Era beside era", "c"),
    Step("Context", f"c {_SENTENCES} enter", "more context"),
    Step("Timeline", "2", "frequency"),
    Step("Map", "3", "of the variance"),
    Step("Neighbours", f"{_SENTENCES} N", "nearest neighbours"),
    Step("What is new", "w", "least like"),
    Step("Evidence", "P", "Evidence on"),
    Step("Overview of shifts", "O", "change, 95%"),
    Step("Two targets", "v enter", "all senses"),
    Step("History of runs", "H", "Enter shows its results"),
    Step("Jobs", "J", "Log"),
    Step("Bookmark", f"{_SENTENCES} b", "Bookmarked"),
    Step("Bookmarks", "B", "Bookmarks and notes"),
    Step("SQL", "Q '=SELECT target, count(*) FROM study_uses GROUP BY 1' enter", "count_star"),
    Step("SQL: every use", "Q '=FROM study_uses' enter", "dataset"),
    Step("… sorted", "Q '=FROM study_uses' enter l l s", "▲"),
    Step("… narrowed", "Q '=FROM study_uses' enter / =the", "dataset"),
    Step("Export sentences", f"{_SENTENCES} x enter", "Wrote"),
    Step("Export a figure", "2 X enter", "Wrote"),
    Step("Report", "W enter", "Wrote"),
    Step("Name a sense", f"{_SENSE} n =first enter", "first"),
    Step("Split a sense", f"{_SENSE} s", "Split"),
    Step("Merge senses", f"{_SENSE} m enter", "Merged"),
    Step("Move a use", f"{_SENTENCES} m down enter", "Moved"),
    Step("Undo", "u", "Undid"),
    Step("Finer senses", "+", "uses moved"),
)
_CORPUS = (
    Step("Compare two runs", "V enter", "matched senses", lambda study, own: study.recut(own, -1)),
    Step("Family", "4", "modifier"),
    Step("Parts", "7", "The lower it is", lambda study, target: study.compositionality(target)),
    Step("Forms", "F", "Forms of"),
    Step("Frequency", "F f", "decade"),
    Step("Documents", "L", "author"),
    Step("Concordance, while typing", "K '=to be'", "found"),
    Step("Concordance", "K '=ground floor' enter", "found"),
    Step("Discover", "d", "assoc"),
    Step("Eras", "e", "tokens"),
    Step("Add a target, while typing", "t '=fairy tale'", "fairy + tale"),
    Step("Add a target", "t '=wedding ring' enter", "Added 1"),
    Step("Exclude a use", f"{_SENTENCES} delete", "Excluded 1 use"),
    Step("Remove a target", "G delete y"),
    Step("Clusters", "6", "silhouette", lambda study, _: study.run(recipe="paper")),
    Step("Start a run", "r", "queued"),
)
_JUDGMENTS = (
    Step("Compare with people's senses", "V enter", "matched senses"),
    Step("Graph", "5", "conflict"),
    Step("The next target's graph", "5 j", "conflict"),
    Step("A conflict's judgments", "5 j tab G enter", "Judgments"),
    Step("Graph statistics", "S =statistics enter", "change_graded"),
    Step("Agreement", "S =agreement enter", "alpha"),
    Step("Check annotators", "S =check enter", "status"),
    Step("Conflicts", "S =conflict enter", "text2"),
    Step("Disputes", "S =disagree enter", "similarity"),
    Step("Progress of the annotation", "S =progress enter", "advice"),
    Step("The papers' tables", "S =papers enter =coverage enter"),
    Step("Evaluation", "E enter", "accuracy"),
    Step("Sample pairs", "S '=sample pairs' enter enter", "Pairs to annotate"),
    Step("Annotate: the first pair", "a down right enter", "English/Deutsch"),
    Step("Annotate: the next pair", "a down right enter escape 4", "1 judged"),
    Step("Export WUG", "S =export enter enter", "Wrote"),
    Step("Start clustering", "C enter", "queued"),
)
# fmt: on


def _send(user: User, key: str) -> None:
    if key[1:] and key[0] == "=":
        user.fill(key[1:])
    else:
        user.send(key)


async def _go_home(user: User) -> None:
    place = user.app.place
    while user.app.screen is not user.app.main or user.app.typing or place.pane != "targets":
        await user.press("escape")
    await user.press("escape", "1", "g")


async def _longest_gap(gaps: list[float]) -> None:
    while True:
        before = time.perf_counter()
        await asyncio.sleep(0.005)
        gaps.append(time.perf_counter() - before)


async def _take(user: User, step: Step) -> tuple[float, float]:
    """The seconds until the answer, and the longest for which the app would have taken no key."""
    if step.prepare:
        from benchmarks.stand_in import instant_embedding

        with instant_embedding():
            step.prepare(sensedrift.open(user.app.store.path), user.app.main.needed.target)
        favour_keys()  # the app itself never holds what that has loaded
        user.app.main.reload()
    *leading, last = shlex.split(step.keys)
    for key in leading:
        _send(user, key)
        await user.settle()
    await asyncio.sleep(_PAUSE)
    await user.settle()
    gaps: list[float] = []
    watching, start = asyncio.create_task(_longest_gap(gaps)), time.perf_counter()
    _send(user, last)
    seconds = await user.settle() - start
    watching.cancel()
    if step.shows not in user.screen or "That did not work" in user.screen:
        print(f"{step.name}: {step.shows!r} is not in\n{user.screen}", file=sys.__stderr__)
        seconds = float("nan")
    await _go_home(user)
    return seconds, max(gaps)


@contextmanager
def _held_queue(store: Store) -> Iterator[None]:
    """Jobs that the app starts wait behind this one, and are cancelled before their turn."""
    with control.alive(store, held := control.new_job(store, ["import"])):
        try:
            yield
        finally:
            for job in jobs.listed(store):
                if job.active and job.id != held.id:
                    jobs.cancel(store, job.id)
                    jobs.wait(store, job.id)


async def _session(store: Store, steps: Sequence[Step]) -> dict[str, float]:
    found, freezes = {}, []
    async with Explorer(store).run_test(size=(160, 50)) as pilot:
        await (user := User(pilot)).settle()
        for step in steps:
            found[step.name], freeze = await _take(user, step)
            freezes.append(freeze)
            print(f"{step.name}: {found[step.name]:.2f} s ({freeze:.2f})", file=sys.__stderr__)
    return found | {FREEZE: max(freezes)}


def _measure(path: Path, words: Sequence[str]) -> dict[str, float]:
    store = Store(path)
    with store.read() as db:
        judged = db.execute("SELECT 1 FROM judgments LIMIT 1").fetchall()
    steps = [
        step
        for step in (*_BROWSING, *(_JUDGMENTS if judged else _CORPUS))
        if not words or any(word.casefold() in step.name.casefold() for word in words)
    ]
    os.environ["SENSEDRIFT_DEBUG"] = "1"
    do_without_pandas()
    favour_keys()
    Place(sort="uses").save(store)
    with tempfile.TemporaryDirectory() as folder, chdir(folder), _held_queue(store):
        return asyncio.run(_session(store, steps))


def timings(path: Path, words: Sequence[str] = ()) -> dict[str, float]:
    """Seconds by step, on the most frequent target; NaN for a wrong screen. Edits the store."""
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        return fresh.submit(_measure, path.resolve(), words).result()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measured = timings(Path(shutil.copy(sys.argv[1], scratch)), sys.argv[2:])
    print("| In the explorer | Seconds |\n|---|--:|")
    print(*(f"| {name} | {seconds:.2f} |" for name, seconds in measured.items()), sep="\n")

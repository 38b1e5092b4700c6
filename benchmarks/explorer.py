"""The explorer on 1,000 targets, one of them with 100,000 uses, beside a run and an import.

It runs in a pseudo-terminal of 160×50, and every time is taken there, from key to bytes.
A folder as the argument keeps the study, which takes minutes to build, for the next time.
"""

import asyncio
import csv
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import psutil

import sensedrift
from benchmarks import synthetic
from benchmarks.harness import Ratio, report, timed
from benchmarks.terminal import Terminal
from sensedrift.store.database import Store
from sensedrift.tui.place import Place
from sensedrift.workflows import jobs

TARGETS, USES_EACH, MOST_USES = 1000, 40, 100_000
IMPORTED_SENTENCES = 2_000_000
CURSOR = "▌"
_WORDS = synthetic.words(7000)
_NAMES = [f"{a} {b}" for a, b in zip(_WORDS[5000:6000], _WORDS[6000:], strict=True)]
BIG = _NAMES[0]


def write_corpus(path: Path, planted: Sequence[str]) -> Path:
    """A sentence of twenty words around each planted one, in documents of a hundred."""
    random = np.random.default_rng(0)
    words, order = np.array(_WORDS[:5000]), random.permutation(len(planted))
    with path.open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["year", "author", "text"])
        for number, chunk in enumerate(np.array_split(order, len(order) // 100)):
            drawn = words[synthetic.zipf(5000, 20 * len(chunk), random)].reshape(-1, 2, 10).tolist()
            text = " ".join(
                f"The {' '.join(left)} {planted[n]} {' '.join(right)}."
                for n, (left, right) in zip(chunk, drawn, strict=True)
            )
            rows.writerow([1800 + number % 200, f"author {number % 400}", text])
    return path


def build(folder: Path, *, with_results: bool) -> Path:
    from benchmarks.random_model import save_random_model

    study = sensedrift.open(folder / "built.duckdb")
    if not study.store.exists:
        planted = [BIG] * MOST_USES + _NAMES[1:TARGETS] * USES_EACH
        study.import_corpus(write_corpus(folder / "books.csv", planted), language="en")
        study.set_eras("early=1800-1899 late=1900-1999")
        study.add_targets(_NAMES[:TARGETS])
    if with_results and not len(study.runs()):
        write_corpus(folder / "more.csv", ["and"] * IMPORTED_SENTENCES)
        (folder / "model").mkdir()
        study.run(model=str(save_random_model(folder / "model", _WORDS)), controls=0)
    return study.store.path


@contextmanager
def explorer(store: Store, target: str | None = None) -> Iterator[Terminal]:
    store.make_folder()
    Place(target=target, sort="target").save(store)
    with Terminal(store.path) as terminal:
        yield terminal


def _answer(terminal: Terminal, key: str, seen: str | Callable[[str], bool]) -> float:
    terminal.press(key)
    return timed(lambda: terminal.read_until(seen))[0]


def _sentences_of(name: str) -> Callable[[str], bool]:
    return lambda text: text.count(name) > 8


def session(store: Store) -> dict[str, str]:
    """Through the big target's sentences and senses, then down the list of targets."""
    following = sorted(_NAMES, key=lambda name: name.replace(" ", ""))
    following = following[following.index(BIG) + 1 :]
    for remembered in store.folder.glob("list-*"):
        remembered.unlink()
    with explorer(store, BIG) as terminal:
        terminal.read_until(BIG)
        very_first = time.perf_counter() - terminal.started
    with explorer(store, BIG) as terminal:
        terminal.read_until(BIG)
        first = time.perf_counter() - terminal.started
        terminal.read_until(_sentences_of(BIG))
        sentences = time.perf_counter() - terminal.started
        repaints, details = [], []
        for key in "\t" + "ljhk" * 4 + "\t" + "j" * 30 + "\x06" * 10 + "Gkkg" + "\t":
            terminal.read_for(0.06)
            repaints.append(_answer(terminal, key, CURSOR))
        finer = _answer(terminal, "+", "V shows")
        for number, name in enumerate(following[:12]):
            terminal.read_for(0.06 if number % 2 else 0.8)
            terminal.press("j")
            start = time.perf_counter()
            written = terminal.read_until(CURSOR)
            repaints.append(time.perf_counter() - start)
            terminal.read_until(lambda more, a=written, b=name: _sentences_of(b)(a + more))
            details.append(time.perf_counter() - start)
        for _ in range(30):  # a key held down
            terminal.read_for(0.03)
            repaints.append(_answer(terminal, "j", CURSOR))
        status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return {
        "First screen, s": f"{first:.2f}",
        "… when the store is opened for the first time, s": f"{very_first:.2f}",
        "… with the 100,000 uses open, s": f"{sentences:.2f}",
        "Key to repaint, median, ms": f"{1000 * np.median(repaints):.0f}",
        "Key to repaint, 95th percentile, ms": f"{1000 * np.percentile(repaints, 95):.0f}",
        "Key to the next target's sentences, median, ms": f"{1000 * np.median(details[::2]):.0f}",
        "… with no pause before the key, ms": f"{1000 * np.median(details[1::2]):.0f}",
        "Key to finer senses of the big target, s": f"{finer:.2f}",
        "Peak memory, MB": f"{int(status.split('VmHWM:')[1].split()[0]) / 1024:.0f}",
    }


def at_rest(store: Store) -> dict[str, str]:
    with explorer(store, BIG) as terminal:
        screen = terminal.read_until(_sentences_of(BIG))
        terminal.read_for(2)
        process = psutil.Process(terminal.process.pid)
        before, written = sum(process.cpu_times()[:2]), terminal.read_for(10)
        used = sum(process.cpu_times()[:2]) - before
        terminal.press("\t\t")
        terminal.read_for(1)
        terminal.press("j")
        moved = terminal.read_for(0.5)
    return {
        "Idle for 10 s: bytes written": f"{len(written)}",
        "Idle for 10 s: processor time, s": f"{used:.2f}",
        "Bytes up to the first full screen": f"{len(screen.encode()):,}",
        "Bytes for one step down the sentences": f"{len(moved):,}",
    }


def beside(store: Store, argv: Sequence[str]) -> dict[str, str]:
    job, stamp = jobs.launch(store, argv), store.stamp()
    while (found := jobs.get(store, job.id)).active and not (
        found.total and store.stamp() != stamp
    ):
        time.sleep(0.1)
    figures = session(store)
    if not jobs.get(store, job.id).active:
        raise SystemExit(f"The job ended too early: {jobs.log(store, job.id)}")
    jobs.cancel(store, job.id)
    jobs.wait(store, job.id)
    return figures


def _in_a_data_table(store: Path) -> None:
    """The usual way with Textual: query the rows, and put them into its DataTable."""
    from textual.app import App
    from textual.widgets import DataTable

    query = f"SELECT year, text FROM study_uses WHERE target = '{BIG}'"

    async def show() -> None:
        async with App[None]().run_test(size=(160, 50)) as pilot:
            await pilot.app.mount(table := DataTable[object]())
            table.add_columns("year", "text")
            table.add_rows(sensedrift.open(store).sql(query).rows)
            await pilot.pause()

    asyncio.run(show())


def ratios() -> list[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        return [_opening(build(Path(folder), with_results=False))]


def _opening(store: Path) -> Ratio:
    with explorer(Store(store), BIG) as terminal:
        terminal.read_until(_sentences_of(BIG))
        seconds = time.perf_counter() - terminal.started
    baseline, _ = timed(lambda: _in_a_data_table(store))
    return Ratio("Open 100,000 sentences", "Textual's DataTable", baseline, seconds)


def main(folder: Path) -> None:
    built = build(folder, with_results=True)
    with tempfile.TemporaryDirectory() as scratch:
        store = Store(shutil.copy(built, scratch))
        run = ["run", f"--model={folder / 'model'}", "--controls=0", "--seed=1", "--text=lemma"]
        importing = ["import", "corpus", str(folder / "more.csv"), "--name=books"]
        columns = [session(store) | at_rest(store), beside(store, run), beside(store, importing)]
    print("| | Alone | During a run | During an import |\n|---|--:|--:|--:|")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(column.get(name, '') for column in columns)} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as default:
        kept = Path(sys.argv[1] if sys.argv[1:] else default).resolve()
        main(kept)
        report([_opening(kept / "built.duckdb")])

"""Importing a corpus and searching it.

python -m benchmarks.corpus [--millions 100] [--keep FOLDER]
python -m benchmarks.corpus --formats
"""

import argparse
import re
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import psutil
import sentencex
import simplemma

import sensedrift
from benchmarks import grown_corpus
from benchmarks.harness import Ratio, data, report, timed
from sensedrift.core.compounds.lists import LISTS

ONE = ["dining room", "coal mine", "window sill", "railway station", "tea cup"]
SIXTY = [
    *LISTS["paper-en"],
    *"""arm chair, ball room, band box, bed room, book case, breakfast table, button hole,
    church yard, country house, court yard, day light, death bed, dinner party, dog cart,
    door step, dressing gown, eye glass, fire place, foot step, front door, garden gate,
    hall door, hearth rug, honey moon, house keeper, lamp light, land lord, moon light,
    needle work, news paper, note book, post office, quarter deck, sauce pan, school master,
    side board, stair case, table cloth, tea pot, ware house, writing table""".replace(
        "\n    ", " "
    ).split(", "),
]
_BASELINE_WORDS = 2_000_000
"""The plain import reads so many. Its time is scaled up to all of them."""
_MOST_SCANNED = 600_000
"""Sentences that the loop for sixty targets reads. Its time is scaled up to all of them."""


@dataclass(frozen=True)
class Imported:
    tokens: int
    seconds: float
    cpu_seconds: float
    peak_bytes: int

    def __str__(self) -> str:
        return (
            f"{self.tokens / 1e6:.1f}M tokens in {self.seconds:.1f} s "
            f"({self.tokens / self.seconds / 1e6:.2f}M a second, {self.cpu_seconds:.0f} s of CPU), "
            f"{self.peak_bytes / 1e9:.2f} GB at most"
        )


def command(store: Path, *words: object) -> list[str]:
    return [sys.executable, "-m", "sensedrift", "--store", str(store), *map(str, words)]


def imported(path: Path, store: Path, language: str = "en") -> Imported:
    """The whole command, with the memory of all its processes added up."""
    before, start, peak = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter(), 0
    argv = command(store, "import", "corpus", path, "--lang", language)
    process = psutil.Popen(argv, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children(True)]))
        time.sleep(0.1)
    seconds, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = sum(after[:2]) - sum(before[:2])
    return Imported(sensedrift.open(store).datasets().column("tokens")[0], seconds, cpu, peak)


def plain_import(folder: Path) -> float:
    """Seconds a word: the same libraries in one loop, into SQLite with an index of lemmas."""
    words, start = 0, time.perf_counter()
    with tempfile.TemporaryDirectory() as scratch, sqlite3.connect(Path(scratch, "db")) as db:
        db.executescript("CREATE TABLE sentences (text); CREATE TABLE tokens (lemma, line, start)")
        for path in sorted(folder.iterdir()):
            for paragraph in path.read_text(encoding="utf-8").split("\n\n"):
                for text in sentencex.segment("en", paragraph.replace("\n", " ")):
                    line = db.execute("INSERT INTO sentences VALUES (?)", [text]).lastrowid
                    found = re.finditer(r"\w+", text)
                    rows = [(simplemma.lemmatize(w[0], "en"), line, w.start()) for w in found]
                    db.executemany("INSERT INTO tokens VALUES (?, ?, ?)", rows)
                    words += len(rows)
            if words > _BASELINE_WORDS:
                break
        db.execute("CREATE INDEX lemmas ON tokens (lemma)")
        db.commit()
    return (time.perf_counter() - start) / words


def scan(sentences: list[str], names: list[str]) -> int:
    forms = "|".join(name.replace(" ", "[ -]?") for name in names)
    pattern = re.compile(rf"\b(?:{forms})(?:e?s)?\b", re.IGNORECASE)
    return len([match.span() for text in sentences for match in pattern.finditer(text)])


def searches(store: Path) -> list[Ratio]:
    """Finding and storing every use, against a loop that only finds them."""
    study = sensedrift.open(store)
    study.set_eras(grown_corpus.ERAS)
    if known := study.targets().column("target"):
        study.remove_targets(known)
    cold, _ = timed(
        lambda: subprocess.run(command(store, "targets", "add", "sun set"), capture_output=True)
    )
    study.add_targets("sea side")  # loads the dictionary
    ones = []
    for name in ONE:
        counting, _ = timed(partial(study.preview, name))
        seconds, table = timed(partial(study.add_targets, name))
        ones.append((seconds, name))
        uses = table.column("uses")[0]
        print(f"{name}: {uses:,} uses, previewed in {counting:.2f} s, stored in {seconds:.2f} s")
    sixty, table = timed(lambda: study.add_targets(SIXTY))
    print(f"One compound from a cold command line: {cold:.2f} s")
    print(f"{len(SIXTY)} targets: {sum(table.column('uses')):,} uses")
    with study.store.read() as db:
        sentences = [text for (text,) in db.execute("SELECT text FROM sentences").fetchall()]
    seconds, name = sorted(ones)[len(ones) // 2]
    part = sentences[:: -(-len(sentences) // _MOST_SCANNED)]
    loop = "regular expression, in memory"
    return [
        Ratio("Find one compound", loop, timed(lambda: scan(sentences, [name]))[0], seconds),
        Ratio(
            "Find 60 compounds",
            loop,
            timed(lambda: scan(part, SIXTY))[0] * len(sentences) / len(part),
            sixty,
        ),
    ]


def surveys(store: Path) -> None:
    """Whole commands that read much of the corpus, or list what a large store holds."""
    for words in ("family", "pocket book"), ("discover", "--limit", "100"), ("documents",):
        argv = command(store, *words)
        seconds, _ = timed(partial(subprocess.run, argv, capture_output=True, check=True))
        print(f"sensedrift {' '.join(words)}: {seconds:.2f} s")


def measure(folder: Path, millions: int) -> list[Ratio]:
    """Text and a store that are in the folder already are used again."""
    text, store, found = folder / "text", folder / "text.duckdb", []
    if not text.exists():
        grown_corpus.write(text, millions * 10**6)
    if not store.exists():
        done = imported(text, store)
        print(f"Plain text: {done}; the store has {store.stat().st_size / 1e9:.2f} GB")
        baseline = plain_import(text) * done.tokens
        found.append(Ratio("Import plain text", "one loop into SQLite", baseline, done.seconds))
    found += searches(store)
    surveys(store)
    return found


def other_formats(folder: Path) -> None:
    vertical = grown_corpus.write(folder / "vertical", 4_000_000, vertical=True)
    print("Vertical:", imported(vertical, folder / "vertical.duckdb"))
    for name, language in (("eltec_eng_sample", "en"), ("dibilit_sample", "de")):
        print(
            f"TEI, {language}:",
            imported(data(f"corpora/{name}.zip"), folder / f"{name}.duckdb", language),
        )


def ratios() -> list[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        return measure(Path(folder), 10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--millions", type=int, default=10)
    parser.add_argument("--keep", type=Path, help="a folder for the text and the store")
    parser.add_argument("--formats", action="store_true", help="time vertical text and TEI instead")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.formats:
            other_formats(Path(folder))
        else:
            report(measure(options.keep or Path(folder), options.millions))


if __name__ == "__main__":
    main()

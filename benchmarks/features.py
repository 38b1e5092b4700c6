"""Every feature's time as a command, from Python and in the app, less the model's own.

    python -m benchmarks.features [demo] [papers] [tenfold] [wug] [--keep FOLDER] [--paper]

`papers` has 140M words and 15,000 clustered uses, and `tenfold` the same words and ten times the
uses. `wug` is DWUG EN.
"""

import argparse
import compileall
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import sensedrift
from benchmarks import actions, grown_corpus
from benchmarks.corpus import command
from benchmarks.harness import data, timed
from benchmarks.stand_in import instant_embedding
from sensedrift.workflows import demo
from sensedrift.workflows.study import Study

_WORDS, _FEWEST = 140_000_000, 300
_SIZES = {"papers": (25, 300), "tenfold": (250, 400)}
"""The most targets, and their clustered uses in each era."""
_QUICK = 2.0
"""Work that takes less is done three times, and the best counts."""

Column = dict[str, str]


@dataclass(frozen=True)
class Feature:
    """`line` is None where a command would need the real model. `undo` follows each trial."""

    name: str
    line: str | None
    call: Callable[[], object]
    undo: Callable[[], object] = lambda: None
    once: bool = False


def _best(feature: Feature, work: Callable[[], object]) -> float:
    times: list[float] = []
    while not times or (len(times) < 3 and times[-1] < _QUICK and not feature.once):
        times.append(timed(work)[0])
        feature.undo()
    return min(times)


def _measured(study: Study, feature: Feature) -> str:
    python = f"{_best(feature, feature.call):.2f}"
    if feature.line is None:
        return f"– / {python}"
    argv = command(study.store.path, *shlex.split(feature.line))
    cold = _best(feature, partial(subprocess.run, argv, check=True, capture_output=True))
    return f"{cold:.2f} / {python}"


def _command(
    line: str, call: Callable[..., object], *arguments: object, **named: object
) -> Feature:
    """Named by the words of the line before its first argument or option."""
    name = line.split(" -")[0].split(" '")[0]
    return Feature(f"`{name}`", line, partial(call, *arguments, **named))


def _of_a_corpus(study: Study, per_era: int, out: Path) -> Iterator[Feature]:
    name, new = study.targets().column("target")[0], "market place"
    own, run = f"'{name}'", partial(study.run, per_era=per_era)
    yield Feature("First `run`, with control words", None, run, once=True)
    yield Feature("`run` from cached vectors", f"run --per-era {per_era}", run, once=True)
    yield Feature("`assign`", None, study.assign, once=True)
    for listing in "datasets", "documents", "eras", "targets", "runs", "jobs", "scores", "shifts":
        yield _command(listing, getattr(study, listing))
    for listing in "evidence", "senses", "uses", "timeline", "map", "novel", "frequency":
        yield _command(f"{listing} {own}", getattr(study, listing), name)
    use = study.map(name).column("id")[0]
    yield _command(f"neighbours {own} '{use}'", study.neighbours, name, use)
    yield _command(f"compare {own}", study.compare_runs, name)
    yield _command(f"targets forms {own}", study.forms, name)
    yield _command(f"concordance '{new}'", study.concordance, new)
    forget = partial(shutil.rmtree, study.store.folder)
    first = partial(study.discover, limit=100)
    yield Feature("`discover --limit 100`", "discover --limit 100", first, forget)
    yield Feature("`discover`, all", "discover", study.discover, forget, once=True)
    first()
    yield Feature("`discover --limit 100` again", "discover --limit 100", first)
    add, remove = partial(study.add_targets, new), partial(study.remove_targets, new)
    yield Feature("`targets add`", f"targets add '{new}'", add, remove)
    add()
    run(new, controls=0)
    yield _command(f"family '{new}'", study.family, new)
    yield Feature("`compositionality`", None, partial(study.compositionality, new), once=True)
    yield Feature("`run --recipe paper`", None, partial(study.run, recipe="paper"), once=True)
    study.delete_run(study.runs().column("run")[-1])
    undo = partial(study.undo, name)
    for kind, call, *more in (
        ("rename", study.rename_sense, "A", "first"),
        ("split", study.split_sense, "A"),
    ):
        line = f"edit {kind} {own} {' '.join(more)}"
        yield Feature(f"`edit {kind}`", line, partial(call, name, *more), undo)
    yield Feature("`edit coarser`", f"edit coarser {own}", partial(study.recut, name, -1), undo)
    query = "SELECT target, count(*) FROM study_uses GROUP BY 1"
    yield _command(f"sql '{query}'", study.sql, query)
    figure, report = out / "figure.pdf", out / "report.html"
    line = f"export figure 'timeline' {own} --out '{figure}' --overwrite"
    yield _command(line, study.export_figure, figure, "timeline", name, overwrite=True)
    yield _command(
        f"export report --out '{report}' --overwrite", study.export_report, report, overwrite=True
    )


def _of_judgments(study: Study, out: Path) -> Iterator[Feature]:
    source = data("wug/dwug_en.zip")
    yield Feature("`import wug`", None, partial(study.import_wug, source), once=True)
    yield Feature("`graph cluster`", None, study.graph_cluster, once=True)
    study.run()
    for listing in "stats", "agreement", "check", "conflicts", "disputes":
        yield _command(f"graph {listing}", getattr(study, f"graph_{listing}"))
    forget = partial(shutil.rmtree, study.store.folder)
    yield Feature(
        "`graph progress`, the first time", "graph progress", study.graph_progress, forget
    )
    study.graph_progress()
    yield _command("graph progress", study.graph_progress)
    yield _command("graph table 'coverage'", study.graph_table, "coverage")
    yield _command("evaluate", study.evaluate)
    fuse = partial(study.graph_cluster, fused=True)
    yield Feature("`graph cluster --fused`", "graph cluster --fused", fuse)
    guided = partial(study.graph_sample, strategy="guided")
    yield Feature("`graph sample`", "graph sample --strategy guided", guided, study.withdraw_pairs)
    yield _command(
        f"export wug '{out}/wug' --overwrite", study.export_wug, out / "wug", overwrite=True
    )


def _large_corpus(folder: Path) -> Path:
    study = sensedrift.open(folder / "corpus.duckdb")
    if not study.store.exists:
        text = grown_corpus.write(folder / "text", _WORDS)
        seconds, _ = timed(lambda: study.import_corpus(text, language="en"))
        print(f"Imported {_WORDS:,} words in {seconds:.0f} s", file=sys.stderr)
        study.set_eras(grown_corpus.ERAS)
        shutil.rmtree(text)
    return study.store.path


def _features(study: Study, size: str, kept: Path) -> Iterator[Feature]:
    out = study.store.path.parent
    if size == "wug":
        return _of_judgments(study, out)
    if size == "demo":
        demo.build(study.store)
        return _of_a_corpus(study, demo.PER_ERA, out)
    shutil.copy(_large_corpus(kept), study.store.path)
    targets, per_era = _SIZES[size]
    study.discover(fewest=_FEWEST, limit=targets, add=True)
    return _of_a_corpus(study, per_era, out)


def _of_the_paper(study: Study) -> Iterator[Feature]:
    """With the real model for `adapt`, whose first step shows what must be read before it."""
    yield Feature("`grid`", None, study.grid, once=True)
    yield Feature("`adapt --steps 1`", None, partial(study.adapt, steps=1), once=True)


def _column(study: Study, size: str, features: Iterable[Feature]) -> Column:
    found = {}
    for feature in features:
        found[feature.name] = _measured(study, feature)
        print(size, feature.name, found[feature.name], file=sys.stderr)
    return found


def _columns(size: str, kept: Path, paper: bool) -> tuple[Column, Column]:
    """Outside the app, and in it."""
    with tempfile.TemporaryDirectory() as folder, instant_embedding():
        study = sensedrift.open(Path(folder, "study.duckdb"))
        features = _features(study, size, kept)
        if paper:
            return _column(study, size, _of_the_paper(study)), {}
        found = _column(study, size, features)
        clustered = sum((row["n_early"] or 0) + (row["n_late"] or 0) for row in study.scores())
        in_app = {name: f"{took:.2f}" for name, took in actions.timings(study.store.path).items()}
    return {"Clustered uses": f"{clustered:,}"} | found, in_app


def _print(title: str, sizes: Sequence[str], columns: Sequence[Column]) -> None:
    print(f"\n| {title} |", *(f"{size} |" for size in sizes))
    print("|---|" + "--:|" * len(columns))
    for name in {name: None for found in columns for name in found}:
        print(f"| {name} |", *(f"{found.get(name, '')} |" for found in columns))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", default=["demo", "papers", "tenfold"])
    parser.add_argument("--keep", type=Path, help="a folder for the large corpus's store")
    parser.add_argument("--paper", action="store_true", help="time `grid` and `adapt` instead")
    options = parser.parse_args()
    for layer in Path(sensedrift.__file__).parent.iterdir():  # as pip does when it installs
        compileall.compile_dir(layer, quiet=2)
    with tempfile.TemporaryDirectory() as folder:
        kept = options.keep or Path(folder)
        found = [_columns(size, kept, options.paper) for size in options.sizes]
    _print("Seconds: command / Python", options.sizes, [outside for outside, _ in found])
    if not options.paper:
        _print("Seconds in the explorer", options.sizes, [inside for _, inside in found])


if __name__ == "__main__":
    main()

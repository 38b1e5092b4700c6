"""A study as one HTML file: scores, senses, typical sentences, notes and the settings used."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from sensedrift.core.errors import SensedriftError
from sensedrift.core.export import report as page
from sensedrift.core.export.files import Where
from sensedrift.core.export.glossary import GLOSSARY
from sensedrift.core.export.report import Html, tag
from sensedrift.core.progress import Progress, silent
from sensedrift.core.records import Use
from sensedrift.store import bookmarks, runs
from sensedrift.store import targets as stored_targets
from sensedrift.store.database import Store
from sensedrift.workflows.provenance import provenance
from sensedrift.workflows.scores import Overview, ScoreRow, overview
from sensedrift.workflows.senses import TargetSenses, each_targets_senses
from sensedrift.workflows.timeline import Timeline
from sensedrift.workflows.uses import fetch

_EXAMPLES = 2
_SCORES = (
    "n_early",
    "n_late",
    "senses",
    "change",
    "low",
    "high",
    "shift",
    "p",
    "q",
    "jsd",
    "apd",
    "prt",
)


def report(
    store: Store,
    path: Where,
    targets: Sequence[str] = (),
    *,
    dataset: str | None = None,
    run: int | None = None,
    eras: Sequence[str] | None = None,
    overwrite: bool = False,
    progress: Progress = silent,
) -> Path:
    """Write a self-contained HTML report on these targets, or on all."""
    page.check_name(path, overwrite=overwrite)
    found = overview(store, dataset=dataset, run=run, eras=eras)
    with store.read() as db:
        wanted = {target.name for target in stored_targets.choose(db, found.dataset, targets)}
        history, notes = runs.listed(db, found.dataset), bookmarks.notes(db)
    rows = [row for row in found.rows if row.target in wanted]
    names = [row.target for row in rows]
    if targets and (missing := sorted(wanted.difference(names))):
        raise SensedriftError(
            f"Run {run} has no result for {', '.join(missing)}.",
            "Report on other targets, or on each one's latest run.",
        )
    described: list[TargetSenses] = []
    for senses in each_targets_senses(store, names, dataset=found.dataset.name, run=run, eras=eras):
        described.append(senses)
        progress(f"describing {senses.target.name}", len(described), len(rows))
    ids = [key for senses in described for key in (*_typical(senses), *_marked(senses, notes))]
    quoted = {use.id: use for use in fetch(store, ids)}

    def parts() -> Iterator[Html]:
        yield from _summary(found, rows)
        for number, (row, senses) in enumerate(zip(rows, described, strict=True)):
            yield tag("h2", row.target, " ", tag("small", _verdict(row)), id=f"t{number}")
            yield from _target(senses, quoted, notes, found.dataset.language)
        yield tag("h2", "Settings")
        for record in history:
            if any(row.run == record.id for row in rows):
                yield Html(tag("h3", f"Run {record.id}") + page.terms(provenance(record).items()))
        yield Html(tag("h2", "What the scores mean") + page.terms(GLOSSARY))

    return page.save(f"Sense change in {found.dataset.name}", parts(), path, overwrite=overwrite)


def _verdict(row: ScoreRow) -> str:
    marks = (row.verdict or row.reason, "out of date" * row.outdated, "edited" * row.edited)
    return ", ".join(mark for mark in marks if mark)


def _summary(found: Overview, rows: Sequence[ScoreRow]) -> Iterator[Html]:
    yield tag("h1", f"Sense change in {found.dataset.name}")
    yield tag("p", " against ".join(era.label for era in found.pair or found.eras), class_="quiet")
    lines = [
        (tag("a", r.target, href=f"#t{n}"), _verdict(r), *(getattr(r, s) for s in _SCORES), r.run)
        for n, r in enumerate(rows)
    ]
    yield page.table(("target", "verdict", *_SCORES, "run"), lines)
    yield from (tag("p", note, class_="quiet") for note in found.notes)


def _typical(found: TargetSenses) -> dict[int, int]:
    """The sense of each use that stands as an example."""
    columns = found.uses
    order = (-columns.typicality).argsort(kind="stable")
    return {
        key: sense.number
        for sense in found.senses
        for key in columns.id[order[columns.sense[order] == sense.number][:_EXAMPLES]].tolist()
        if sense.number >= 0
    }


def _marked(found: TargetSenses, notes: Mapping[int, str]) -> list[int]:
    return [key for key in found.uses.id.tolist() if key in notes]


def _target(
    found: TargetSenses, quoted: Mapping[int, Use], notes: Mapping[int, str], language: str
) -> Iterator[Html]:
    if note := notes.get(found.target.id):
        yield tag("p", "★ ", note)
    if found.senses:
        yield _senses(found)
        yield from _decades(Timeline.of(found.uses))
    for key, sense in _typical(found).items():
        if key in quoted:  # else it was excluded meanwhile
            yield page.quotation(quoted[key], language, sense)
    for key in filter(quoted.__contains__, _marked(found, notes)):
        yield page.quotation(quoted[key], language, note=f"★ {notes[key]}")


def _senses(found: TargetSenses) -> Html:
    eras = [
        tag("div", era.label, tag("div", found.basis(place), class_="quiet"))
        for place, era in enumerate(found.eras)
    ]
    rows = [
        (
            tag("b", sense.letter),
            tag("div", sense.label, *(tag("div", w, class_="warning") for w in sense.warnings)),
            *(page.share_bar(sense.number, share) for share in sense.shares),
            sense.first_year,
            sense.mark,
        )
        for sense in found.senses
    ]
    return page.table(("", "sense", *eras, "since", ""), rows)


def _decades(line: Timeline) -> Iterator[Html]:
    if len(line.decades) > 1:
        counts = [dict(zip(line.senses, row, strict=True)) for row in line.counts.tolist()]
        yield page.decades(dict(zip(line.decades.tolist(), counts, strict=True)))
        yield tag("p", tag("small", line.basis))

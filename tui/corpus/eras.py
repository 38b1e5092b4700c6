"""Editing the eras, with the corpus's decades in view."""

from collections.abc import Sequence
from itertools import pairwise

from sensedrift.core.corpus.eras import written
from sensedrift.core.display import counted
from sensedrift.core.errors import SensedriftError
from sensedrift.core.records import Era
from sensedrift.store.database import Store
from sensedrift.tui.screens.form import Field, Form, Values
from sensedrift.tui.text import bar
from sensedrift.workflows.corpus import eras
from sensedrift.workflows.corpus.eras import Outline
lazy from sensedrift.tui.app import Explorer

_COLUMNS, _MOST_ROWS = 3, 8
_HEADING = "  from     tokens docs"


def _short(count: int) -> str:
    if count >= 1e6:
        return f"{count / 1e6:.1f}M"
    return f"{count // 1000}k" if count >= 1e3 else str(count)


def _names(outline: Outline, values: Values, field: str) -> list[str]:
    """A name may itself hold a semicolon, so those that the corpus has are taken out whole."""
    text = f"; {values[field]};"
    whole = [name for name in outline.values[field] if ";" in name and f"; {name};" in text]
    for name in whole:
        text = text.replace(f"; {name};", ";")
    return whole + [name.strip() for name in text.split(";") if name.strip()]


def _preview(outline: Outline, values: Values) -> str:
    """The eras as typed, above a bar for each decade."""
    try:
        typed = outline.parse(values["eras"]) if values["eras"] else []
    except SensedriftError as error:
        return "\n".join([error.message, *_decades(outline, [])])
    lines = []
    for number, era in enumerate(typed if outline.years else (), 1):
        documents, tokens = outline.size(era.first_year or 0, era.last_year or 0)
        lines.append(f"{number} {era.label}: {counted(documents, 'document')}, {tokens:,} tokens")
    for name in ("genre", "author") if lines else ():
        if {*_names(outline, values, name)} != {*outline.restriction.get(name, ())}:
            lines.append(f"These counts do not follow the change of {name}s until it is saved.")
    if outline.incomplete:
        lines.append("An import was unfinished when this opened, so documents are missing here.")
    return "\n".join([*lines, *_decades(outline, typed)])


def _decades(outline: Outline, typed: Sequence[Era]) -> list[str]:
    """Marked with their era's number. Where there are too many, several make one bar."""
    for step in (10, 20, 50, 100):
        starts = sorted({year // step * step for year in outline.years})
        if len(starts) <= _COLUMNS * _MOST_ROWS:
            break
    sizes = {start: outline.size(start, start + step - 1) for start in starts}
    most = max([1, *(tokens for _, tokens in sizes.values())])
    cells = []
    for start, (documents, tokens) in sizes.items():
        marks = (n for n, era in enumerate(typed, 1) if era.meets(start, start + step - 1))
        size = f"{bar(tokens / most, 4).plain}{_short(tokens):>6}{_short(documents):>5}"
        cells.append(f"{next(marks, ' ')} {start:>4} {size}")
    rows = -(-len(cells) // _COLUMNS)
    lines = [cells[row::rows] for row in range(rows)]
    heading = [[_HEADING] * len(line) for line in lines[:1]]
    return [" │".join(line) for line in (*heading, *lines)]


def _halves(outline: Outline) -> list[Era]:
    """To start from: two eras of whole decades, as equal in size as can be."""
    years = sorted(outline.years)
    splits = [year for before, year in pairwise(years) if before // 10 < year // 10]
    if not splits:
        return []
    half = outline.size(years[0], years[-1])[1] / 2
    split = min(splits, key=lambda year: abs(outline.size(year, years[-1])[1] - half))
    spans = {"early": (years[0], years[years.index(split) - 1]), "late": (split, years[-1])}
    return [Era(name, a // 10 * 10, b // 10 * 10 + 9) for name, (a, b) in spans.items()]


def _save(store: Store, outline: Outline, values: Values) -> None:
    outline.parse(values["eras"])
    if outline.years:
        genres, authors = (_names(outline, values, field) for field in ("genre", "author"))
        eras.restrict(store, genres, authors, outline.dataset)
    eras.set_eras(store, values["eras"], outline.dataset)


async def edit(app: Explorer) -> None:
    outline = await app.call(eras.outline, app.dataset)
    now = " ".join(map(written, outline.eras or _halves(outline)))
    meaning = f"Earliest first. The data's own groupings are {', '.join(outline.groupings)}."
    example = "early=1830-1859 late=1980-2009"
    fields = [Field("eras", "Eras", now, meaning * bool(outline.groupings), placeholder=example)]
    for name in ("genre", "author") if outline.years else ():
        chosen = "; ".join(outline.restriction.get(name, ()))
        hint = (
            f"all, or some of: {'; '.join(outline.values[name][:8])}"
            if outline.values[name]
            else "all"
        )
        fields.append(Field(name, f"{name.title()}s", chosen, placeholder=hint))
    await app.ask(
        Form(
            f"Eras of {outline.dataset}",
            fields,
            lambda values: _save(app.store, outline, values),
            preview=lambda values: _preview(outline, values),
        )
    )

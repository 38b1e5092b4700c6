"""Searching the corpus, and reading lines that belong to no target."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from rich.text import Text
from textual.app import ComposeResult

from sensedrift.core.export.citation import source
from sensedrift.core.records import Use
from sensedrift.core.table import Table
from sensedrift.store.database import Store
from sensedrift.tui.screens.context import ContextScreen
from sensedrift.tui.screens.form import Field, Form, Values
from sensedrift.tui.screens.page import Page, Pane
from sensedrift.tui.text import excerpt, fit, keyword_line, plain
from sensedrift.tui.widgets.lines import Lines
from sensedrift.workflows import uses
from sensedrift.workflows.corpus import eras
lazy from sensedrift.tui.app import Explorer
lazy from sensedrift.workflows.corpus.concordance import Concordance, lines, search

Read = Callable[[Store, Sequence[int]], Sequence[Use]]
"""Gives the lines at these rows."""
_AHEAD = 150
_PREVIEW_LINES = 3
_ANY = "any"


class _LineContext(ContextScreen):
    scopes: Sequence[str] = ("context", "page")

    def __init__(self, use: Use) -> None:
        super().__init__(use.id)
        self._line = use

    def reload(self) -> None:
        self.explorer.reader.fetch(self, self._show, uses.context, self._line, self._reach)


class _Hits(Lines):
    """Only the lines near the cursor are read."""

    empty = "Nothing was found."

    def __init__(self, read: Read, count: int, cursor: int) -> None:
        super().__init__()
        self._read = read
        self._read_lines: dict[int, Use] = {}
        self.reset(count, cursor)

    def moved(self) -> None:
        near = range(self.count)[max(0, self.cursor - _AHEAD // 2) : self.cursor + _AHEAD // 2]
        if any(row not in self._read_lines for row in near):
            rows = range(self.count)[max(0, self.cursor - _AHEAD) : self.cursor + _AHEAD]
            self.explorer.reader.fetch(self, partial(self._keep, rows), self._read, rows)

    def _keep(self, rows: Sequence[int], lines: Sequence[Use]) -> None:
        self._read_lines = dict(zip(rows, lines, strict=True))
        self.reset(self.count)

    def row(self, index: int, width: int) -> Sequence[Text]:
        if (use := self._read_lines.get(index)) is None:
            return [plain("…", "faint")]
        lead = fit(plain(str(use.year or use.era or ""), "muted"), 5)
        return [lead + keyword_line(use.span, width - lead.cell_len)]

    def footer(self, width: int, height: int) -> Sequence[Text]:
        use = self._read_lines.get(self.cursor)
        lines = excerpt(use.span, width, _PREVIEW_LINES) if use else []
        lines += [Text()] * (_PREVIEW_LINES - len(lines))
        return [
            plain("─" * width, "faint"),
            *lines,
            fit(plain(source(use) if use else "", "muted"), width),
        ]

    def entered(self) -> None:
        if use := self._read_lines.get(self.cursor):
            self.app.push_screen(_LineContext(use))


class ConcordanceScreen(Page):
    scopes: Sequence[str] = ("concordance", "page")

    def __init__(self, title: str, read: Read, count: int, cursor: int = 0) -> None:
        super().__init__()
        self._heading, self._read = title, read
        self._hits = _Hits(read, count, cursor)

    def body(self) -> ComposeResult:
        yield Pane(self._hits, title=self._heading)

    def reload(self) -> None:
        self._hits.moved()

    def as_table(self) -> Table:
        columns = ("year", "era", "genre", "text", "start", "end", "title", "author")
        lines = self._read(self.explorer.store, range(self._hits.count))
        return Table(
            self._heading, columns, [[getattr(u, name) for name in columns] for u in lines]
        )


def _search(store: Store, dataset: str | None, values: Values) -> Concordance:
    era, genre = (
        None if values.get(key, _ANY) == _ANY else values[key] for key in ("era", "genre")
    )
    lemma = values["by"] == "lemma"
    return search(
        store, values["words"], dataset, lemma=lemma, era=era, genres=[genre] if genre else ()
    )


def _open(app: Explorer, found: Concordance, year: int | None = None) -> None:
    def read(store: Store, rows: Sequence[int]) -> Sequence[Use]:
        return lines(store, found, rows)

    title, cursor = f"{found.query} · {found.summary}", found.row_of(year or 0)
    app.push_screen(ConcordanceScreen(title, read, len(found.hits), cursor))


async def show(app: Explorer, words: str, lemma: bool = False, year: int | None = None) -> None:
    """With the cursor on the first line from `year` on."""
    values = {"words": words, "by": "lemma" if lemma else "form"}
    _open(app, await app.call(_search, app.dataset, values), year)


async def ask(app: Explorer) -> None:
    outline = await app.call(eras.outline, app.dataset)
    choices = {"era": [era.name for era in outline.eras], "genre": outline.values["genre"]}
    fields = [
        Field("words", "Words", placeholder="a word or a phrase"),
        Field("by", "By", choices=["lemma", "form"]),
        *(Field(key, key.title(), choices=[_ANY, *some]) for key, some in choices.items() if some),
    ]

    @lru_cache(maxsize=1)  # Enter takes what the preview has just found
    def remembered(stamp: int, **values: str) -> Concordance:
        return _search(app.store, app.dataset, values)

    def search(values: Values) -> Concordance:
        return remembered(app.store.stamp(), **values)

    form = Form(
        "Concordance",
        fields,
        search,
        verb="lists them",
        preview=lambda values: search(values).summary if values["words"] else " ",
    )
    if found := await app.ask(form):
        if isinstance(app.screen, ConcordanceScreen):
            app.screen.dismiss()
        _open(app, found)

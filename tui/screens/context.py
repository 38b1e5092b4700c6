"""One use in its whole context."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult

from sensedrift.core.errors import SensedriftError
from sensedrift.core.export.citation import source
from sensedrift.core.records import Use
from sensedrift.store.database import Store
from sensedrift.tui.screens.page import Page, Pane
from sensedrift.tui.text import fit, highlighted, plain, wrap
from sensedrift.tui.widgets.prose import Prose
from sensedrift.workflows import uses

_MOST_REACH = 60


def _read(store: Store, use_id: int, reach: int) -> uses.Context:
    if not (found := uses.fetch(store, [use_id])):
        raise SensedriftError(
            "This use is excluded, or no longer in the corpus.",
            "`sensedrift targets excluded` lists a target's excluded uses, and `targets include` "
            "takes one back.",
        )
    return uses.context(store, found[0], reach)


class ContextScreen(Page):
    scopes: Sequence[str] = ("use", "context", "page")
    needs_its_read = True
    use: Use | None = None
    _found: uses.Context | None = None

    def __init__(self, use_id: int) -> None:
        super().__init__()
        self._id_of_use, self._reach = use_id, 3
        self._text = Prose()
        self._pane = Pane(self._text, id="context")

    def body(self) -> ComposeResult:
        yield self._pane

    def reload(self) -> None:
        self.explorer.reader.fetch(self, self._show, _read, self._id_of_use, self._reach)

    def store_changed(self) -> None:
        pass  # a job that writes must not scroll the text under the reader's eyes

    def desk_changed(self) -> None:
        if self._found:
            self._show(self._found, stay=True)

    def widen(self, sentences: int) -> None:
        self._reach = max(min(self._reach + sentences, _MOST_REACH), 0)
        self.reload()

    def _show(self, found: uses.Context, stay: bool = False) -> None:
        self._found, use = found, found.use
        self.use = use
        first = found.span.start - use.sentence.start
        text = highlighted(found.span)
        text.stylize_before("muted", 0, first)
        text.stylize_before("muted", first + len(use.sentence.text))
        note = self.explorer.main.bookmarks.get(use.id)
        facts = {
            "modern": use.normal and use.normal != use.span and use.normal.text,
            "author": use.author,
            "title": use.title,
            "genre": use.genre,
            "year": use.year,
            "era": use.era,
            "id": use.identifier,
            "bookmark": None if note is None else f"★ {note}",
        }
        rows = [(fit(plain(k, "muted"), 10), plain(str(v))) for k, v in facts.items() if v]
        width, height = self._text.size
        before = len(wrap(text[: found.span.start], max(width, 40) - 3))
        top = None if stay else before - height // 2 if height else 0
        self._text.show_text([Text(), text, Text(), *rows], top)
        self._pane.entitle(source(use), "+ more context · - less")

"""The keys, those of the focused pane first, and what each score means."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from sensedrift.core.export.glossary import GLOSSARY
from sensedrift.tui.actions import ACTIONS, MOVING, SCOPES
from sensedrift.tui.screens.page import Page, Pane
from sensedrift.tui.text import fit, plain
from sensedrift.tui.widgets.prose import Prose
lazy from sensedrift.tui.app import Explorer

Paragraphs = list[Text | tuple[Text, Text]]


def show(app: Explorer) -> None:
    if not isinstance(app.screen, HelpScreen):
        here = [action.scope for action, _ in app.available() if action.scope not in MOVING]
        app.push_screen(HelpScreen(_keys(here)))


class HelpScreen(Page):
    def __init__(self, keys: Paragraphs) -> None:
        super().__init__()
        self._keys, self._terms = Prose(), Prose()
        self._keys.show_text(keys)
        self._terms.show_text([(_term(term), plain(text)) for term, text in GLOSSARY])

    def body(self) -> ComposeResult:
        keys, terms = Pane(self._keys), Pane(self._terms, title="What the scores mean")
        keys.entitle("Keys", "Tab: what the scores mean")
        yield Horizontal(keys, terms, id="help", classes="pair")


def _keys(here: Sequence[str]) -> Paragraphs:
    groups: dict[str, list[tuple[str, str]]] = {}
    for scope in dict.fromkeys([*(s for s in here if SCOPES[s] != "Everywhere"), *SCOPES]):
        groups.setdefault(SCOPES[scope], []).extend(
            (" ".join(action.key_names[:2]) or "palette", action.title)
            for action in ACTIONS
            if action.scope == scope
        )
    paragraphs: Paragraphs = []
    for heading, rows in groups.items():
        listed = [(_term(keys), plain(title)) for keys, title in rows]
        paragraphs += [plain(heading, "bold"), *listed, Text()]
    return paragraphs[:-1]


def _term(text: str) -> Text:
    return fit(plain(text, "key"), 13)

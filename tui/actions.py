"""Every action once. This table feeds the keys, the palette, the hints and the help."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from textual.dom import DOMNode

from sensedrift.core.wug.guidelines import GUIDELINES
from sensedrift.tui.tabs import TABS

_KEY_NAMES = {
    **{"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "Esc"},
    **{"pageup": "PgUp", "pagedown": "PgDn", "delete": "Del"},
}


@dataclass(frozen=True)
class Action:
    """It applies while the focus is inside a widget or screen that has its `scope`.

    `keys` are characters or Textual's names, with spaces between. `handler` is a method of that
    widget, or "module:function" in this package, which gets the app. A `hint` shows in the last line.
    """

    scope: str
    keys: str
    title: str
    handler: str
    hint: str = ""
    args: tuple[Any, ...] = ()

    @property
    def key_names(self) -> list[str]:
        keys = self.keys.split()
        return [_KEY_NAMES.get(k, k.title().replace("+", "-") if k[1:] else k) for k in keys]


# Scope -> its heading in the help. The palette leaves out what merely moves a cursor.
SCOPES = {
    "targets": "The list of targets",
    "senses": "Senses",
    "map": "Map",
    "graph": "Graph",
    "annotation": "Annotating",
    "guidelines": "Annotating",
    "annotators": "Annotators",
    "family": "Family",
    "use": "A sentence",
    "sentences": "A sentence",
    "context": "A sentence in its context",
    "main": "The main screen",
    "table": "Tables",
    "forms": "Forms of a target",
    "discover": "Discovered compounds",
    "concordance": "Concordance",
    "documents": "Documents",
    "jobs": "Jobs",
    "runs": "History of runs",
    "bookmarks": "Bookmarks",
    "app": "Everywhere",
    "find": "Everywhere",
    "page": "Everywhere",
    "list": "Moving",
    "cells": "Moving",
    "dots": "Moving on a map or graph",
}
MOVING = ("list", "cells", "dots")

# fmt: off
ACTIONS = (
    Action("list", "down j", "Next row", "step", args=(1,)),
    Action("list", "up k", "Previous row", "step", args=(-1,)),
    Action("list", "pagedown ctrl+d ctrl+f", "Next page", "turn", args=(1,)),
    Action("list", "pageup ctrl+u ctrl+b", "Previous page", "turn", args=(-1,)),
    Action("list", "home g", "First row", "go", args=(0,)),
    Action("list", "end G", "Last row", "go", args=(2**62,)),
    Action("list", "enter", "Show what is behind it", "enter"),
    Action("cells", "right l", "Next column", "sideways", args=(1,)),
    Action("cells", "left h", "Previous column", "sideways", args=(-1,)),
    Action("dots", "right l", "Nearest point to the right", "hop", args=(1, 0)),
    Action("dots", "left h", "Nearest point to the left", "hop", args=(-1, 0)),
    Action("dots", "down j", "Nearest point below", "hop", args=(0, 1)),
    Action("dots", "up k", "Nearest point above", "hop", args=(0, -1)),
    Action("dots", "enter", "Show its sentences", "enter"),
    Action("find", "/", "Find as you type", "handlers.browse:find", "find"),
    Action("table", "s", "Sort by this column", "sort", "sort"),

    Action("targets", "enter", "Open this target", "enter", "open"),
    Action("targets", "space", "Mark or unmark this target", "mark", "mark"),
    Action("targets", "*", "Mark all that are listed, or none", "mark_all"),
    Action("targets", "s", "Sort the targets", "handlers.browse:sort", "sort"),
    Action("targets", "f", "Filter the targets", "handlers.browse:narrow", "filter"),
    Action("targets", "n", "Write a note on this target", "handlers.notes:on_target"),

    Action("senses", "n", "Name this sense", "handlers.correct:rename", "name"),
    Action("senses", "m", "Merge this sense with another", "handlers.correct:merge", "merge"),
    Action("senses", "s", "Split this sense in two", "handlers.correct:split", "split"),
    Action("map", "m", "Colour the map by sense or by era", "recolour", "sense/era"),

    Action("sentences", "enter", "Show the whole context", "enter", "context"),
    Action("use", "b", "Bookmark this sentence, or drop its bookmark", "handlers.notes:toggle", "bookmark"),
    Action("use", "n", "Write a note on this sentence", "handlers.notes:on_use", "note"),
    Action("use", "y", "Copy this sentence with its citation", "handlers.take_away:copy", "copy"),
    Action("use", "N", "Nearest neighbours of this use in each era", "screens.columns:neighbours", "neighbours"),
    Action("use", "m", "Move this use, or those marked, to another sense", "handlers.correct:move", "move"),
    Action("use", "Y", "Save this sentence with its citation in a file", "handlers.take_away:keep"),
    Action("sentences", "space", "Mark or unmark this use", "mark"),
    Action("context", "+ =", "More context", "widen", args=(3,)),
    Action("context", "-", "Less context", "widen", args=(-3,)),

    Action("main", "r", "Run the marked targets, or repeat the last run", "handlers.rerun:repeat", "run"),
    Action("main", "R", "Run with other settings", "handlers.rerun:configure", "settings"),
    Action("main", "c", "Sentences in two columns, era beside era", "toggle_columns", "columns"),
    Action("main", "+ =", "Finer senses", "handlers.correct:recut", "finer", args=(1,)),
    Action("main", "-", "Coarser senses", "handlers.correct:recut", "coarser", args=(-1,)),
    Action("main", "u", "Undo the edit just made, or this target's last", "handlers.correct:undo"),
    Action("main", "U", "List the edits to this target's senses", "handlers.correct:edits"),
    Action("main", "A", "Assign senses to the uses outside the sample", "handlers.rerun:assign"),
    Action("main", "o", "Order the sentences: typical, oldest, newest, odd", "next_order"),
    Action("main", "w", "What is new: the uses least like the other era's", "screens.columns:novel"),
    Action("main", "P", "Every score's interval and p-value", "handlers.browse:evidence"),
    Action("main", "p", "Choose the pair of eras to compare", "handlers.browse:choose_eras"),
    Action("main", "O", "Overview of all targets' shifts", "screens.shifts:show", "overview"),
    Action("main", "v", "Compare this target with another", "screens.pair:show"),
    Action("main", "V", "Compare with another run, or with people's senses", "screens.comparison:show"),
    Action("main", "E", "Evaluation: this run, or the grid's tables", "handlers.paper:evaluation"),
    Action("main", "I", "The compound paper: grid, adapt a model, import ratings", "handlers.paper:tools"),
    Action("main", "J", "Jobs: the queue, logs, cancel and resume", "screens.jobs:show"),
    Action("main", "H", "History of runs", "screens.runs:show"),
    Action("main", "B", "Bookmarks and notes", "handlers.notes:show"),
    Action("main", "Q", "Query the store with SQL", "handlers.take_away:query"),
    Action("main", "W", "Write an HTML report", "handlers.take_away:report"),
    Action("main", "D", "Choose the data set", "handlers.browse:choose_dataset"),
    Action("main", "M", "Build and run the demo study, in an empty store", "handlers.rerun:demo"),
    Action("main", ". ]", "Next target", "next_target", args=(1,)),
    Action("main", ", [", "Previous target", "next_target", args=(-1,)),
    Action("main", "z", "Zoom this pane to the whole screen, or back", "zoom"),
    Action("main", "tab", "Next pane", "next_pane", args=(1,)),
    Action("main", "shift+tab", "Previous pane", "next_pane", args=(-1,)),
    Action("main", "escape", "Back to the pane before, or drop a filter", "back"),
    *(Action("main", str(n + 1), f"Tab: {tab.title}", "open_tab", args=(n,)) for n, tab in enumerate(TABS)),

    Action("main", "i", "Import a corpus or judged uses", "corpus.importing:start"),
    Action("main", "e", "Edit the eras; restrict by genre or author", "corpus.eras:edit", "eras"),
    Action("main", "t", "Add targets", "corpus.targets:add", "add"),
    Action("main", "d", "Discover the corpus's compounds", "corpus.discover:show"),
    Action("main", "K", "Concordance: search the corpus", "corpus.concordance:ask"),
    Action("main", "F", "This target's forms, parts and frequency", "corpus.targets:show_forms"),
    Action("main", "L", "List, correct or remove the documents", "corpus.documents:show"),
    Action("targets", "delete", "Remove this target, or those marked", "corpus.targets:remove"),
    Action("use", "delete", "Exclude this use, or those marked", "handlers.correct:exclude"),
    Action("family", "enter", "Read this word's sentences", "enter", "sentences"),
    Action("family", "space delete", "Prune this compound, or put it back", "prune", "prune"),
    Action("family", "t", "Add this word as a target", "add", "add as target"),
    Action("forms", "a", "Add a form, or take one back", "corpus.targets:add_form", "add"),
    Action("forms", "d delete", "Exclude a form or a phrase", "corpus.targets:exclude_form", "exclude"),
    Action("forms", "p", "Correct the modifier and the head", "corpus.targets:split", "parts"),
    Action("forms", "f", "Frequency and spellings by decade", "corpus.targets:show_frequency", "frequency"),
    Action("forms", "e", "List the excluded uses", "corpus.targets:show_excluded", "excluded"),
    Action("discover", "t space", "Add this compound as a target", "add_one", "add"),
    Action("discover", "*", "Add all that are listed", "add_listed", "add all"),
    Action("discover", "m", "Set the fewest uses in each era, and how many to list", "threshold", "more"),
    Action("concordance", "K /", "Search again", "corpus.concordance:ask", "search"),
    Action("documents", "c", "Correct this document's year, title, author or genre", "corpus.documents:correct", "correct"),
    Action("documents", "space delete", "Leave this document out, or take it in again", "corpus.documents:toggle", "leave out"),
    Action("documents", "R", "Remove the corpus or the whole data set", "corpus.documents:remove", "remove corpus"),

    Action("jobs", "c", "Cancel this job; what it finished is kept", "screens.jobs:cancel", "cancel"),
    Action("jobs", "r", "Resume this job", "screens.jobs:resume", "resume"),
    Action("jobs", "d delete", "Forget the jobs that have ended", "screens.jobs:clear", "clear ended"),
    Action("runs", "r", "Repeat this run", "screens.runs:repeat", "repeat"),
    Action("runs", "R", "Run with these settings changed", "screens.runs:configure", "settings"),
    Action("runs", "y", "Copy the command that repeats it", "screens.runs:copy", "copy command"),
    Action("runs", "d delete", "Delete this run", "screens.runs:delete", "delete"),
    Action("runs", "P", "Delete the cached vectors that no run rests on", "screens.runs:prune", "prune vectors"),
    Action("bookmarks", "d delete", "Delete this bookmark or note", "handlers.notes:delete", "delete"),

    Action("main", "a", "Annotate pairs of uses", "handlers.judgments:annotate", "annotate"),
    Action("main", "C", "Cluster the judgments, alone or fused with the model", "handlers.judgments:cluster"),
    Action("main", "S", "Judgments: sampling, statistics, studies, export", "handlers.judgments:menu"),
    Action("main", "", "Sample pairs to annotate", "handlers.judgments:sample"),
    Action("main", "", "Progress of the annotation: stop or go on", "handlers.judgments:progress"),
    Action("main", "", "Statistics of the usage graphs", "handlers.judgments:stats"),
    Action("main", "", "Agreement between annotators", "handlers.judgments:agreement"),
    Action("main", "", "Check and exclude annotators", "handlers.judgments:check"),
    Action("main", "", "Pairs on which the model and people disagree", "handlers.judgments:pairs", args=("disputes",)),
    Action("main", "", "Edges in conflict with the clusters", "handlers.judgments:pairs", args=("conflicts",)),
    Action("main", "", "The papers' tables of annotated data", "handlers.judgments:paper_table"),
    Action("main", "", "Study validity, robustness, replicability, convergence", "handlers.judgments:study"),
    Action("main", "", "Export WUG data, a batch for DURel or PhiTag, or GraphML", "handlers.judgments:write_files"),
    Action("graph", "m", "Colour the graph by sense or by era", "recolour", "sense/era"),
    Action("graph", "s", "Choose whose senses: graph, fused, published, gold", "choose_clusters", "whose senses"),
    Action("graph", "space", "Move between the list and the drawing", "cross_over", "list/drawing"),
    Action("annotators", "space", "Exclude this annotator, or undo that", "handlers.judgments:toggle_annotator", "exclude/include"),
    Action("annotators", "n", "Rename this annotator, or join two", "handlers.judgments:rename_annotator", "rename"),
    Action("annotators", "A", "Exclude all who are proposed", "handlers.judgments:apply_proposals", "apply proposals"),
    *(Action("annotation", str(n), f"Rate the pair: {meaning}", "rate", args=(n,)) for n, meaning in enumerate(GUIDELINES["en"].scale)),
    Action("annotation", "c", "Comment on this pair", "write_comment", "comment"),
    Action("annotation", "u backspace", "Take back the last judgment", "undo", "undo"),
    Action("annotation", "?", "Guidelines", "guide"),
    Action("annotation", "m", "Ask for more pairs, after the last", "more"),
    Action("annotation", "q escape", "Leave. Every judgment is saved", "back", "leave"),
    Action("guidelines", "enter", "Go to the pairs", "back", "to the pairs"),
    Action("guidelines", "l", "English or German", "translate", "English/Deutsch"),
    Action("guidelines", "q ?", "Back to the pairs", "back"),

    Action("page", "escape", "Back", "back"),
    Action("app", "x", "Export this table", "handlers.take_away:table", "export"),
    Action("app", "X", "Export this view as a figure", "handlers.take_away:figure"),
    Action("app", "T", "Change the theme: dark, light, the terminal's colours", "next_theme"),
    Action("app", ": ctrl+p", "Command palette", "handlers.browse:palette"),
    Action("app", "?", "Help: the keys, and what each score means", "screens.help:show"),
    Action("app", "q", "Quit, or leave this screen. Jobs go on", "leave"),
)
# fmt: on


def available(node: DOMNode) -> Iterator[tuple[Action, DOMNode]]:
    """The actions that apply at this node, innermost first, each with the owner of its scope."""
    for owner in node.ancestors_with_self:
        for scope in getattr(owner, "scopes", ()):
            yield from ((action, owner) for action in ACTIONS if action.scope == scope)


def load(name: str) -> Any:
    """What "module:attribute" names in this package. Importing late keeps the start short."""
    module, _, attribute = name.partition(":")
    return getattr(import_module(f"sensedrift.tui.{module}"), attribute)

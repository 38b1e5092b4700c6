"""The table of commands, and the one place where errors become messages."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click

from sensedrift.cli.completion import complete_by_metavar
from sensedrift.cli.options import Invocation, current_store, invocation
from sensedrift.cli.output import say
from sensedrift.cli.startup import lighten
from sensedrift.core.errors import SensedriftError, explain
lazy from sensedrift.cli.explorer import open_explorer
lazy from sensedrift.cli.running import run_as_job
lazy from sensedrift.workflows.jobs.control import launched

# Command -> "module:command" in this package. A command with commands below it, such as
# `jobs`, is what runs when none of them is named.
COMMANDS = {
    "demo": "demo:demo",
    "import corpus": "corpus:import_corpus",
    "eras": "corpus:eras",
    "eras set": "corpus:set_eras",
    "eras decades": "corpus:decades",
    "eras restrict": "corpus:restrict",
    "targets": "targets:listed",
    "targets add": "targets:add",
    "targets remove": "targets:remove",
    "targets forms": "targets:forms",
    "targets include": "targets:include",
    "targets exclude": "targets:exclude",
    "targets excluded": "targets:excluded",
    "targets split": "targets:split",
    "discover": "search:discover",
    "concordance": "search:concordance",
    "frequency": "search:frequency",
    "family": "search:family",
    "documents": "documents:listed",
    "documents set": "documents:correct",
    "documents exclude": "documents:exclude",
    "documents include": "documents:include",
    "datasets": "documents:datasets",
    "datasets remove": "documents:remove_dataset",
    "import wug": "wug_files:import_wug",
    "import ratings": "evaluation:import_ratings",
    "ratings": "evaluation:ratings",
    "run": "runs:run",
    "assign": "runs:assign",
    "scores": "results:scores",
    "evidence": "results:evidence",
    "senses": "results:senses",
    "uses": "results:uses",
    "timeline": "explain:timeline",
    "map": "explain:use_map",
    "novel": "explain:novel",
    "neighbours": "explain:neighbours",
    "compositionality": "explain:compositionality",
    "compare": "explain:compare",
    "evaluate": "evaluation:evaluate",
    "grid": "paper:grid",
    "clusters": "paper:clusters",
    "silhouettes": "paper:silhouettes",
    "adapt": "paper:adapt",
    "edit rename": "edits:rename",
    "edit merge": "edits:merge",
    "edit split": "edits:split",
    "edit move": "edits:move",
    "edit undo": "edits:undo",
    "edit finer": "edits:finer",
    "edit coarser": "edits:coarser",
    "edit list": "edits:listed",
    "runs": "runs:listed",
    "runs delete": "runs:delete",
    "runs prune": "runs:prune",
    "annotate": "annotation:annotate",
    "graph sample": "annotation:sample",
    "graph progress": "annotation:progress",
    "graph disputes": "annotation:disputes",
    "graph conflicts": "annotation:conflicts",
    "graph cluster": "graphs:cluster",
    "graph stats": "graphs:stats",
    "graph table": "graphs:table",
    "graph study": "graphs:study",
    "graph agreement": "annotators:agreement",
    "graph check": "annotators:check",
    "graph exclude": "annotators:exclude",
    "graph include": "annotators:include",
    "graph rename": "annotators:rename",
    "export wug": "wug_files:export_wug",
    "export batch": "wug_files:export_batch",
    "export graphml": "wug_files:export_graphml",
    "shifts": "export:shifts",
    "bookmarks": "bookmarks:listed",
    "bookmarks add": "bookmarks:add",
    "bookmarks remove": "bookmarks:remove",
    "export table": "export:table",
    "export figure": "export:figure",
    "export report": "export:report",
    "sql": "export:sql",
    "jobs": "jobs:listed",
    "jobs log": "jobs:log",
    "jobs wait": "jobs:wait",
    "jobs cancel": "jobs:cancel",
    "jobs resume": "jobs:resume",
    "jobs clear": "jobs:clear",
}
GROUPS = {
    "import": "Read a corpus, judged uses or ratings into the store.",
    "edit": "Correct a target's senses.",
    "graph": "Cluster and study human judgments (Word Usage Graphs).",
    "export": "Write tables, figures, reports and WUG data.",
}


class _Group(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """In the table's order, which is that of a study."""
        return [*self.commands]


def build(first_word: str | None = None) -> click.Group:
    """The commands under `first_word`, or all. Loading only those keeps start-up short."""
    groups = {"": _root()}
    for name in [name for name in COMMANDS if name.split()[0] == first_word] or COMMANDS:
        module, _, attribute = COMMANDS[name].partition(":")
        command = getattr(import_module(f"sensedrift.cli.{module}"), attribute)
        complete_by_metavar(command)
        parent, _, word = name.rpartition(" ")
        if parent not in groups:
            groups[parent] = _Group(parent, help=GROUPS[parent])
            groups[""].add_command(groups[parent])
        if any(other.startswith(f"{name} ") for other in COMMANDS):
            command = groups[name] = _group_of(command)
        groups[parent].add_command(command, word)
    return groups[""]


def _root() -> _Group:
    @click.group(
        cls=_Group, context_settings={"help_option_names": ["-h", "--help"], "show_default": True}
    )
    @click.option(
        "--store",
        metavar="PATH",
        expose_value=False,
        help="The study's file, with any command. "
        "Default: $SENSEDRIFT_STORE, else ./sensedrift.duckdb.",
    )
    @click.version_option(package_name="sensedrift", message="%(package)s %(version)s")
    def root() -> None:
        """See how the senses of compounds and other words change. With no command: the explorer."""

    return root


def _group_of(default: click.Command) -> _Group:
    @click.pass_context
    def unless_subcommand(context: click.Context, /, **options: Any) -> None:
        name, word = context.info_name, context.invoked_subcommand
        if word is None:
            context.invoke(default, **options)
        elif invocation.get().argv[1] != word:  # options before it would never reach it
            raise SensedriftError(f"Options go after the command: `{name} {word} ...`.")

    return _Group(
        callback=unless_subcommand,
        params=default.params,
        help=default.help,
        invoke_without_command=True,
    )


def _invocation(argv: Sequence[str]) -> Invocation:
    store, rest, words = None, [], iter(argv)
    for word in words:
        if word == "--":
            rest += [word, *words]
        elif word.partition("=")[0] == "--store":
            store = word.partition("=")[2] if "=" in word else next(words, "")
            if not store:
                raise SensedriftError("--store needs the path of a file.")
        else:
            rest.append(word)
    return Invocation(rest, store)


def main(argv: Sequence[str] | None = None) -> None:
    try:
        called = _invocation(sys.argv[1:] if argv is None else argv)
        invocation.set(called)
        command = next(iter(called.argv), None)
        if argv is None:
            lighten(command)
        # A shell that asks for completions gives no arguments either.
        if set(called.argv) <= {"--"} and not os.environ.get("_SENSEDRIFT_COMPLETE"):
            open_explorer(current_store())  # sooner than if the commands were built first
            sys.exit(0)
        if launched():
            run_as_job(build(command), called.argv)
        else:
            build(command)(called.argv, prog_name="sensedrift")
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        if os.environ.get("SENSEDRIFT_DEBUG"):
            raise
        say(f"Error: {explain(error)}")
        sys.exit(1)

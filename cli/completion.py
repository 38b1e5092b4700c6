"""Completing targets' names, paths and choices in the shell."""

import os
import re
from functools import partial

import click
lazy from click.shell_completion import CompletionItem

_PATHS = ("PATH", "FILE", "DIR", "TABLE", "LIST")


def complete_by_metavar(command: click.Command) -> None:
    """Values are checked by the workflows, so only the help says what a parameter takes."""
    for parameter in command.params:
        shown = (parameter.metavar or "").strip("[].")
        if shown in _PATHS or re.fullmatch(r"[a-z][\w-]*(\|[\w-]+)+", shown):
            parameter.shell_complete = partial(_values, shown)  # type: ignore[method-assign]


def _values(shown: str, _context: object, incomplete: str) -> list[CompletionItem]:
    if shown in _PATHS:
        return [CompletionItem(incomplete, type="file")]
    return [CompletionItem(word) for word in shown.split("|") if word.startswith(incomplete)]


def target_names(_context: object, _parameter: object, incomplete: str) -> list[str]:
    """With hyphens for spaces, which commands accept, so that no name needs quoting."""
    from sensedrift.core.errors import SensedriftError
    from sensedrift.core.filenames import default_store
    from sensedrift.store.database import Store
    from sensedrift.workflows.desk import all_target_names

    line = os.environ.get("COMP_WORDS", "")
    named = re.search(r"--store[\s=]+(\S+)", line)
    path = named[1] if named else default_store()
    try:
        names = {name.replace(" ", "-") for name in all_target_names(Store(path))}
    except SensedriftError:
        return []
    fitting = (name for name in names if name.casefold().startswith(incomplete.casefold()))
    return sorted(name for name in fitting if re.fullmatch(r"\w[\w-]*", name))

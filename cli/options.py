"""Options that several commands share."""

from contextvars import ContextVar
from dataclasses import dataclass
from enum import StrEnum

import click

from sensedrift.cli.completion import target_names
from sensedrift.core.typed import at_commas
lazy from sensedrift.core.filenames import default_store
lazy from sensedrift.store.database import Store


class Format(StrEnum):
    table = "table"
    tsv = "tsv"
    json = "json"


format_option = click.option(
    "--format",
    type=click.Choice(Format, case_sensitive=False),
    default=Format.table,
    help="How to print the rows.",
)
dataset_option = click.option("--dataset", help="The data set, if the store holds several.")
detach_option = click.option(
    "--detach", is_flag=True, help="Run as a job that outlives this terminal."
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Send the work to this dask scheduler."
)
model_option = click.option(
    "--model", metavar="NAME", help="A folder or a hub name. Default: by language."
)
run_option = click.option("--run", type=int, help="A run's number. Default: each target's latest.")
eras_option = click.option(
    "--eras",
    metavar="EARLY,LATE",
    callback=lambda _context, _parameter, typed: at_commas(typed) if typed else None,
    help="The eras to compare. Default: first and last.",
)
overwrite_option = click.option(
    "--overwrite", is_flag=True, help="Replace files that are there already."
)
seed_option = click.option("--seed", default=0, help="Seed of every random step.")
target_argument = click.argument("target", help="A target's name.", shell_complete=target_names)
targets_argument = click.argument(
    "targets",
    nargs=-1,
    metavar="[TARGET]...",
    help="Default: all targets.",
    shell_complete=target_names,
)


@dataclass(frozen=True)
class Invocation:
    """The command line less --store, which may stand anywhere in it, and that option's value."""

    argv: list[str]
    store: str | None


invocation: ContextVar[Invocation] = ContextVar("invocation")


def current_store() -> Store:
    return Store(invocation.get().store or default_store())

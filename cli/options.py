"""Options that several commands share."""

from contextvars import ContextVar
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

import typer

from sensedrift.cli.completion import target_names
lazy from sensedrift.store.database import Store


class Format(StrEnum):
    table = "table"
    tsv = "tsv"
    json = "json"


FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print the rows.")
]
DatasetOption = Annotated[
    str | None, typer.Option("--dataset", help="The data set, if the store holds several.")
]
DetachOption = Annotated[
    bool, typer.Option("--detach", help="Run as a job that outlives this terminal.")
]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Send the work to this dask scheduler.")
]
ModelOption = Annotated[
    str | None,
    typer.Option("--model", metavar="NAME", help="A folder or a hub name. Default: by language."),
]
DeviceOption = Annotated[str, typer.Option(help="auto, cpu, cuda, cuda:1, mps …")]
KOption = Annotated[
    str | None,
    typer.Option("--k", "-k", metavar="N|N-M", help="Clusters for k-means. Default: 4-32."),
]
MaxUsesOption = Annotated[int, typer.Option(help="The most uses that k-means clusters in all.")]
RunOption = Annotated[
    int | None, typer.Option("--run", help="A run's number. Default: each target's latest.")
]
ErasOption = Annotated[
    str | None,
    typer.Option(metavar="EARLY,LATE", help="The eras to compare. Default: first and last."),
]
SeedOption = Annotated[int, typer.Option(help="Seed of every random step.")]
TargetArgument = Annotated[
    str, typer.Argument(metavar="TARGET", help="A target's name.", autocompletion=target_names)
]
TargetsArgument = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[TARGET]...", help="Default: all targets.", autocompletion=target_names
    ),
]


@dataclass(frozen=True)
class Invocation:
    """The command line less --store, which may stand anywhere in it, and that option's value."""

    argv: list[str]
    store: str | None


invocation: ContextVar[Invocation] = ContextVar("invocation")


def era_names(option: str | None) -> list[str] | None:
    return [name.strip() for name in option.split(",")] if option else None


def current_store(default: str = "sensedrift.duckdb") -> Store:
    return Store(invocation.get().store or default)

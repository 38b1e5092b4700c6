"""`graph agreement`, `check`, `exclude`, `include` and `rename`."""

from typing import Annotated

import typer

from sensedrift.cli.graph_options import ExcludeOption, RoundsOption
from sensedrift.cli.options import (
    DatasetOption,
    Format,
    FormatOption,
    TargetsArgument,
    current_store,
)
from sensedrift.cli.output import say, show
from sensedrift.core.wug.settings import Limits, parse_rounds

NamesArgument = Annotated[list[str], typer.Argument(metavar="ANNOTATOR...")]


def agreement(
    targets: TargetsArgument = None,
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="all|target|annotator|pair", help="Default: the first three."),
    ] = None,
    rounds: RoundsOption = None,
    exclude: ExcludeOption = None,
    dataset: DatasetOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Krippendorff's α and Spearman's ρ: overall, by target and by annotator."""
    from sensedrift.workflows.wug.annotators import agreement

    table = agreement(
        current_store(),
        targets or (),
        dataset=dataset,
        by=by or (),
        rounds=parse_rounds(rounds),
        exclude=exclude or (),
    )
    show(table, format)


def check(
    min_rho: Annotated[float, typer.Option(help="The least mean pairwise ρ.")] = Limits.rho,
    min_alpha: Annotated[float, typer.Option(help="The least mean pairwise α.")] = Limits.alpha,
    max_failed: Annotated[
        float, typer.Option(help="The greatest share of failed control questions.")
    ] = Limits.failed,
    key: Annotated[
        str | None,
        typer.Option(metavar="ANNOTATOR", help="Whose judgments are control questions' answers."),
    ] = None,
    apply: Annotated[bool, typer.Option("--apply", help="Exclude those proposed.")] = False,
    dataset: DatasetOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Propose annotators for exclusion, for low agreement or failed control questions."""
    from sensedrift.workflows.wug.annotators import check

    table = check(
        current_store(),
        dataset=dataset,
        min_rho=min_rho,
        min_alpha=min_alpha,
        max_failed=max_failed,
        key=key,
        apply=apply,
    )
    show(table, format)


def exclude(
    names: NamesArgument,
    reason: Annotated[str, typer.Option(help="Shown by `graph check`.")] = "by hand",
    dataset: DatasetOption = None,
) -> None:
    """Leave annotators out of everything. Their judgments stay in the store."""
    from sensedrift.workflows.wug.annotators import exclude

    exclude(current_store(), names, dataset=dataset, reason=reason)
    say(f"Excluded {', '.join(names)}. `sensedrift graph include` undoes it.")


def include(names: NamesArgument, dataset: DatasetOption = None) -> None:
    """Undo the exclusion of annotators."""
    from sensedrift.workflows.wug.annotators import include

    include(current_store(), names, dataset=dataset)
    say(f"The judgments of {', '.join(names)} count again.")


def rename(
    old: Annotated[str, typer.Argument(metavar="OLD")],
    new: Annotated[str, typer.Argument(metavar="NEW")],
    merge: Annotated[
        bool, typer.Option("--merge", help="NEW is an annotator too: make them one, for good.")
    ] = False,
    dataset: DatasetOption = None,
) -> None:
    """Give an annotator another name, or join two that are one person."""
    from sensedrift.workflows.wug.annotators import rename

    say(rename(current_store(), old, new, dataset=dataset, merge=merge))

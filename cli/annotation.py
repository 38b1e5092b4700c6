"""`annotate`, and the commands that plan and follow an annotation."""

from typing import Annotated

import typer

from sensedrift.cli.explorer import has_terminal
from sensedrift.cli.graph_options import ClustersOption
from sensedrift.cli.options import (
    DatasetOption,
    ErasOption,
    Format,
    FormatOption,
    RunOption,
    SeedOption,
    TargetsArgument,
    current_store,
    era_names,
)
from sensedrift.cli.output import say, show
from sensedrift.core.errors import SensedriftError
from sensedrift.core.table import Table
from sensedrift.core.wug.settings import PAIRS, PER_ERA, STRATEGY_NAMES

_STRATEGIES = "|".join(STRATEGY_NAMES)


def annotate(
    annotator: Annotated[str, typer.Option(metavar="NAME", help="Stored with each judgment.")],
    targets: TargetsArgument = None,
    strategy: Annotated[
        str | None,
        typer.Option(
            metavar=_STRATEGIES,
            help="Choose pairs as you go. Default: the sampled pairs, or guided if there are none.",
        ),
    ] = None,
    controls: Annotated[
        bool, typer.Option("--controls", help="Mix in the built-in control questions.")
    ] = False,
    controls_file: Annotated[
        str | None, typer.Option(metavar="FILE", help="Mix in control questions of your own.")
    ] = None,
    seed: SeedOption = 0,
    dataset: DatasetOption = None,
) -> None:
    """Rate how related the meanings of two uses are, pair after pair."""
    if not has_terminal():
        raise SensedriftError("Annotating needs a terminal.", "Over SSH, use `ssh -t`.")
    from sensedrift.tui.annotator import Annotator
    from sensedrift.workflows.wug.annotation import Sitting

    sitting = Sitting(
        current_store(),
        annotator,
        targets or (),
        dataset=dataset,
        strategy=strategy,
        controls=controls,
        controls_file=controls_file,
        seed=seed,
    )
    Annotator(sitting).run()
    say(f"Judgments saved in this sitting: {len(sitting.answers):,}.")


def sample(
    targets: TargetsArgument = None,
    strategy: Annotated[str, typer.Option(metavar=_STRATEGIES, help="For pairs.")] = "random",
    pairs: Annotated[
        int | None,
        typer.Option(help=f"For each target. Default: {PAIRS}; semeval and unconnected decide."),
    ] = None,
    per_era: Annotated[
        int | None, typer.Option(help=f"Uses from each era. Default: {PER_ERA}, or as before.")
    ] = None,
    withdraw: Annotated[
        bool, typer.Option("--withdraw", help="Instead, take back the pairs not yet judged.")
    ] = False,
    eras: ErasOption = None,
    seed: SeedOption = 0,
    dataset: DatasetOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Pick uses, and a round of pairs among them, for annotators to judge."""
    from sensedrift.workflows.wug.sampling import sample, withdraw_pairs

    store, chosen = current_store(), targets or ()
    if withdraw:
        say(f"Pairs taken back: {withdraw_pairs(store, chosen, dataset=dataset):,}.")
        return
    table = sample(
        store,
        chosen,
        dataset=dataset,
        strategy=strategy,
        pairs=pairs,
        per_era=per_era,
        eras=era_names(eras),
        seed=seed,
    )
    show(table, format)


def progress(
    targets: TargetsArgument = None,
    fused: Annotated[
        bool, typer.Option(help="Assess the fused clusters, where a target has a run.")
    ] = True,
    eras: ErasOption = None,
    dataset: DatasetOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Coverage, agreement and settledness of each target, and whether to stop or go on."""
    from sensedrift.workflows.wug.progress import progress

    store, chosen, names = current_store(), targets or (), era_names(eras)
    show(progress(store, chosen, dataset=dataset, eras=names, fused=fused), format)


def disputes(
    targets: TargetsArgument = None,
    limit: Annotated[int, typer.Option(help="The most pairs to list.")] = 30,
    run: RunOption = None,
    dataset: DatasetOption = None,
    format: FormatOption = Format.table,
) -> None:
    """The judged pairs on which the model and people disagree most."""
    from sensedrift.workflows.wug.progress import disputes

    table = disputes(current_store(), targets or (), dataset=dataset, run=run, limit=limit)
    _show_pairs(table, format)


def conflicts(
    targets: TargetsArgument = None,
    clusters: ClustersOption = None,
    dataset: DatasetOption = None,
    format: FormatOption = Format.table,
) -> None:
    """The judged pairs that the clusters go against."""
    from sensedrift.workflows.wug.picture import conflicts

    _show_pairs(
        conflicts(current_store(), targets or (), dataset=dataset, clusters=clusters), format
    )


def _show_pairs(table: Table, format: Format) -> None:
    show(table.select(table.columns[:-2]) if format is Format.table else table, format)

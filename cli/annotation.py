"""`annotate`, and the commands that plan and follow an annotation."""

from collections.abc import Sequence

import click

from sensedrift.cli.explorer import has_terminal
from sensedrift.cli.graph_options import clusters_option
from sensedrift.cli.options import (
    Format,
    current_store,
    dataset_option,
    eras_option,
    format_option,
    run_option,
    seed_option,
    targets_argument,
)
from sensedrift.cli.output import say, show
from sensedrift.core.errors import SensedriftError
from sensedrift.core.table import Table
from sensedrift.core.wug.settings import PAIRS, PER_ERA, STRATEGY_NAMES

_STRATEGIES = "|".join(STRATEGY_NAMES)


@click.command
@targets_argument
@click.option("--annotator", required=True, metavar="NAME", help="Stored with each judgment.")
@click.option(
    "--strategy",
    metavar=_STRATEGIES,
    help="Choose pairs as you go. Default: the sampled pairs, or guided if there are none.",
)
@click.option("--controls", is_flag=True, help="Mix in the built-in control questions.")
@click.option("--controls-file", metavar="FILE", help="Mix in control questions of your own.")
@eras_option
@seed_option
@dataset_option
def annotate(
    targets: Sequence[str],
    annotator: str,
    strategy: str | None,
    controls: bool,
    controls_file: str | None,
    eras: list[str] | None,
    seed: int,
    dataset: str | None,
) -> None:
    """Rate how related the meanings of two uses are, pair after pair."""
    if not has_terminal():
        raise SensedriftError("Annotating needs a terminal.", "Over SSH, use `ssh -t`.")
    from sensedrift.tui.annotator import Annotator
    from sensedrift.workflows.wug.annotation import Sitting

    sitting = Sitting(
        current_store(),
        annotator,
        targets,
        dataset=dataset,
        strategy=strategy,
        controls=controls,
        controls_file=controls_file,
        seed=seed,
        eras=eras,
    )
    Annotator(sitting).run()
    say(f"Judgments saved in this sitting: {len(sitting.answers):,}.")


@click.command
@targets_argument
@click.option("--strategy", default="random", metavar=_STRATEGIES, help="For pairs.")
@click.option(
    "--pairs", type=int, help=f"For each target. Default: {PAIRS}; semeval and unconnected decide."
)
@click.option("--per-era", type=int, help=f"Uses from each era. Default: {PER_ERA}, or as before.")
@click.option("--withdraw", is_flag=True, help="Instead, take back the pairs not yet judged.")
@eras_option
@seed_option
@dataset_option
@format_option
def sample(
    targets: Sequence[str],
    strategy: str,
    pairs: int | None,
    per_era: int | None,
    withdraw: bool,
    eras: list[str] | None,
    seed: int,
    dataset: str | None,
    format: Format,
) -> None:
    """Pick uses, and a round of pairs among them, for annotators to judge."""
    from sensedrift.workflows.wug.sampling import sample, withdraw_pairs

    store = current_store()
    if withdraw:
        say(f"Pairs taken back: {withdraw_pairs(store, targets, dataset=dataset):,}.")
        return
    table = sample(
        store,
        targets,
        dataset=dataset,
        strategy=strategy,
        pairs=pairs,
        per_era=per_era,
        eras=eras,
        seed=seed,
    )
    show(table, format)


@click.command
@targets_argument
@click.option(
    "--fused/--no-fused", default=True, help="Assess the fused clusters, where a target has a run."
)
@eras_option
@dataset_option
@format_option
def progress(
    targets: Sequence[str], fused: bool, eras: list[str] | None, dataset: str | None, format: Format
) -> None:
    """Coverage, agreement and settledness of each target, and whether to stop or go on."""
    from sensedrift.workflows.wug.progress import progress

    show(progress(current_store(), targets, dataset=dataset, eras=eras, fused=fused), format)


@click.command
@targets_argument
@click.option("--limit", default=30, help="The most pairs to list.")
@run_option
@dataset_option
@format_option
def disputes(
    targets: Sequence[str], limit: int, run: int | None, dataset: str | None, format: Format
) -> None:
    """The judged pairs on which the model and people disagree most."""
    from sensedrift.workflows.wug.progress import disputes

    table = disputes(current_store(), targets, dataset=dataset, run=run, limit=limit)
    _show_pairs(table, format)


@click.command
@targets_argument
@clusters_option
@dataset_option
@format_option
def conflicts(
    targets: Sequence[str], clusters: str | None, dataset: str | None, format: Format
) -> None:
    """The judged pairs that the clusters go against."""
    from sensedrift.workflows.wug.picture import conflicts

    _show_pairs(conflicts(current_store(), targets, dataset=dataset, clusters=clusters), format)


def _show_pairs(table: Table, format: Format) -> None:
    show(table, format, table.columns[:-2])

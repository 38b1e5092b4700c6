"""`graph cluster`, `stats`, `table` and `study`."""

from collections.abc import Sequence

import click

from sensedrift.cli.graph_options import (
    clusters_option,
    effort_option,
    exclude_option,
    rounds_option,
)
from sensedrift.cli.options import (
    Format,
    current_store,
    dataset_option,
    detach_option,
    eras_option,
    format_option,
    overwrite_option,
    run_option,
    scheduler_option,
    seed_option,
    targets_argument,
)
from sensedrift.cli.output import show
from sensedrift.cli.running import long_task
from sensedrift.core.wug.settings import QUICK_EFFORT, THRESHOLD, parse_rounds


@click.command
@targets_argument
@click.option("--fused", is_flag=True, help="Add the model's similarities to the judgments.")
@run_option
@click.option(
    "--threshold", type=float, default=THRESHOLD, help="Pairs rated this or higher belong together."
)
@rounds_option
@exclude_option
@effort_option(default=1.0)
@seed_option
@dataset_option
@format_option
@detach_option
@scheduler_option
def cluster(
    targets: Sequence[str],
    fused: bool,
    run: int | None,
    threshold: float,
    rounds: str | None,
    exclude: Sequence[str],
    effort: float,
    seed: int,
    dataset: str | None,
    format: Format,
    detach: bool,
    scheduler: str | None,
) -> None:
    """Find senses in the judgments, and prove them optimal where that is possible."""
    from sensedrift.workflows.wug.clustering import cluster_graphs

    store, chosen = current_store(), parse_rounds(rounds)
    with long_task(store, detach, scheduler) as progress:
        table = cluster_graphs(
            store,
            targets,
            dataset=dataset,
            fused=fused,
            run=run,
            threshold=threshold,
            rounds=chosen,
            exclude=exclude,
            effort=effort,
            seed=seed,
            progress=progress,
        )
    show(table, format)


@click.command
@targets_argument
@clusters_option
@eras_option
@click.option("--raw", is_flag=True, help="EARLIER, LATER and COMPARE from single ratings.")
@click.option("--limits", metavar="K,N", help="Fix k and n of binary change; SemEval-2020 had 2,5.")
@click.option("--all", "every", is_flag=True, help="All columns, as the formats tsv and json have.")
@dataset_option
@format_option
def stats(
    targets: Sequence[str],
    clusters: str | None,
    eras: list[str] | None,
    raw: bool,
    limits: str | None,
    every: bool,
    dataset: str | None,
    format: Format,
) -> None:
    """Sense distributions, change, relatedness, loss and coverage of each target's graph."""
    from sensedrift.workflows.wug.stats import BRIEF, stats

    table = stats(
        current_store(),
        targets,
        dataset=dataset,
        clusters=clusters,
        eras=eras,
        raw=raw,
        limits=limits,
    )
    show(table, format, None if every else BRIEF)


@click.command
@click.argument("name", metavar="overview|coverage|ratings|relatedness")
@click.option(
    "--rounds",
    multiple=True,
    metavar="1-4",
    help="A row of the overview for these. May be repeated.",
)
@clusters_option
@eras_option
@dataset_option
@format_option
def table(
    name: str,
    rounds: Sequence[str],
    clusters: str | None,
    eras: list[str] | None,
    dataset: str | None,
    format: Format,
) -> None:
    """The WUG paper's Table 2 or 3, or the compound paper's Table 3 or 4, for your data."""
    from sensedrift.workflows.wug.paper_tables import paper_table

    versions = [parse_rounds(text) for text in rounds]
    found = paper_table(
        current_store(),
        name,
        dataset=dataset,
        clusters=clusters,
        versions=versions,
        eras=eras,
    )
    show(found, format)


@click.command
@click.argument("name", metavar="validity|robustness|replicability|convergence")
@targets_argument
@click.option("--figure", metavar="FILE", help="Also draw it, as .svg, .pdf or .png.")
@click.option("--gold", metavar="NAME", help="Validity: compare with these senses, such as maj_3.")
@click.option("--other", metavar="DATASET", help="Replicability: the second data set.")
@clusters_option
@rounds_option
@eras_option
@click.option("--repeats", default=3, help="Of each random step.")
@effort_option(default=QUICK_EFFORT)
@seed_option
@click.option("--by-target", is_flag=True, help="A row for each clustering instead of each step.")
@overwrite_option
@dataset_option
@format_option
@detach_option
@scheduler_option
def study(
    name: str,
    targets: Sequence[str],
    figure: str | None,
    gold: str | None,
    other: str | None,
    clusters: str | None,
    rounds: str | None,
    eras: list[str] | None,
    repeats: int,
    effort: float,
    seed: int,
    by_target: bool,
    overwrite: bool,
    dataset: str | None,
    format: Format,
    detach: bool,
    scheduler: str | None,
) -> None:
    """How valid, robust, replicable and converged the clusters are."""
    from sensedrift.workflows.wug.studies import graph_study

    store, chosen = current_store(), parse_rounds(rounds)
    with long_task(store, detach, scheduler) as progress:
        found = graph_study(
            store,
            name,
            targets,
            dataset=dataset,
            gold=gold,
            other=other,
            clusters=clusters,
            rounds=chosen,
            eras=eras,
            repeats=repeats,
            effort=effort,
            seed=seed,
            by_target=by_target,
            figure=figure,
            overwrite=overwrite,
            progress=progress,
        )
    show(found, format)

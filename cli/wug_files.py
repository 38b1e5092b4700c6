"""`import wug` and the exports of judged uses."""

from collections.abc import Sequence

import click

from sensedrift.cli.graph_options import clusters_option
from sensedrift.cli.options import (
    current_store,
    dataset_option,
    detach_option,
    overwrite_option,
    target_argument,
    targets_argument,
)
from sensedrift.cli.output import say
from sensedrift.cli.running import long_task

folder_argument = click.argument("folder", metavar="DIR", help="A new or empty folder.")


@click.command
@click.argument(
    "paths", nargs=-1, required=True, metavar="PATH...", help="Folders, zip archives or files."
)
@click.option("--lang", metavar="CODE", help="Default: from the name or the text.")
@click.option("--name", "--dataset", metavar="DATASET", help="Default: named after the path.")
@click.option("--encoding", help="Default: recognised.")
@click.option("--annotator", metavar="NAME", help="Who judged, if no column says so.")
@click.option("--redate", is_flag=True, help="Give stored uses these files' dates and groupings.")
@detach_option
def import_wug(
    paths: Sequence[str],
    lang: str | None,
    name: str | None,
    encoding: str | None,
    annotator: str | None,
    redate: bool,
    detach: bool,
) -> None:
    """Read uses, judgments and clusters in the WUG, DURel-tool or PhiTag format."""
    from sensedrift.workflows.wug.importing import import_wug

    store = current_store()
    with long_task(store, detach) as progress:
        done = import_wug(
            store,
            paths,
            name=name,
            language=lang,
            encoding=encoding,
            annotator=annotator,
            redate=redate,
            progress=progress,
        )
    say(str(done))


@click.command
@folder_argument
@targets_argument
@clusters_option
@overwrite_option
@dataset_option
def export_wug(
    folder: str, targets: Sequence[str], clusters: str | None, overwrite: bool, dataset: str | None
) -> None:
    """Write uses, judgments, clusters and statistics in the layout of the published WUG sets."""
    from sensedrift.workflows.wug.exporting import export_wug

    store = current_store()
    say(export_wug(store, folder, targets, dataset=dataset, clusters=clusters, overwrite=overwrite))


@click.command
@folder_argument
@targets_argument
@click.option("--tool", default="durel", metavar="durel|phitag", help="Whose files.")
@overwrite_option
@dataset_option
def export_batch(
    folder: str, targets: Sequence[str], tool: str, overwrite: bool, dataset: str | None
) -> None:
    """Write the sampled pairs that await judgment, for the DURel tool or PhiTag."""
    from sensedrift.workflows.wug.exporting import export_batch

    store = current_store()
    say(export_batch(store, folder, targets, tool=tool, dataset=dataset, overwrite=overwrite))


@click.command
@target_argument
@click.argument("file", metavar="FILE")
@clusters_option
@overwrite_option
@dataset_option
def export_graphml(
    target: str, file: str, clusters: str | None, overwrite: bool, dataset: str | None
) -> None:
    """Write a target's usage graph as GraphML."""
    from sensedrift.workflows.wug.exporting import export_graphml

    store = current_store()
    say(
        export_graphml(store, target, file, dataset=dataset, clusters=clusters, overwrite=overwrite)
    )

"""Options that the commands on usage graphs share."""

from typing import Annotated

import typer

ClustersOption = Annotated[
    str | None,
    typer.Option(
        metavar="graph|published|gold|fused|model",
        help="Whose senses; also a name such as maj_3. Default: graph, else published, else gold.",
    ),
]
RoundsOption = Annotated[
    str | None, typer.Option(metavar="1-4", help="Only the judgments of these rounds.")
]
ExcludeOption = Annotated[
    list[str] | None,
    typer.Option(metavar="ANNOTATOR", help="Without this annotator. May be repeated."),
]
EffortOption = Annotated[float, typer.Option(help="A multiple of the usual budget of work.")]
OverwriteOption = Annotated[
    bool, typer.Option("--overwrite", help="Replace files that are there already.")
]

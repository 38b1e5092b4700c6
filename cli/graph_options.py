"""Options that the commands on usage graphs share."""

from functools import partial

import click

clusters_option = click.option(
    "--clusters",
    metavar="graph|published|gold|fused|model",
    help="Whose senses; also a name such as maj_3. Default: graph, else published, else gold.",
)
rounds_option = click.option("--rounds", metavar="1-4", help="Only the judgments of these rounds.")
exclude_option = click.option(
    "--exclude", multiple=True, metavar="ANNOTATOR", help="Without this annotator. May be repeated."
)
effort_option = partial(
    click.option, "--effort", type=float, help="A multiple of the usual budget of work."
)

"""`demo`."""

import click

from sensedrift.cli.explorer import has_terminal, open_explorer
from sensedrift.cli.options import current_store, model_option
from sensedrift.cli.output import say, show
from sensedrift.cli.running import long_task


@click.command
@click.option("--no-tui", is_flag=True, help="Run here and print scores.")
@click.option("--prepare", is_flag=True, help="Only build it, and start its run as a job.")
@model_option
def demo(no_tui: bool, prepare: bool, model: str | None) -> None:
    """Build and run a study of compounds in the US State of the Union addresses."""
    from sensedrift.workflows import demo

    store = current_store()
    say(f"The demo study is in {store.path}. {demo.CREDIT}")
    if prepare or (has_terminal() and not no_tui):
        with long_task(store) as progress:
            demo.prepare(store, progress, model)
        if not prepare:
            open_explorer(store)
        return
    from sensedrift.workflows import scores
    from sensedrift.workflows.run import run

    with long_task(store) as progress:
        demo.build(store, progress)
        if not demo.is_run(store):
            run(store, dataset=demo.DATASET, model=model, per_era=demo.PER_ERA, progress=progress)
    show(scores.brief(scores.table(store, dataset=demo.DATASET)))

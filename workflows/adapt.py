"""`adapt`: go on training a masked language model on a data set's lemmatised text."""

import shlex
from pathlib import Path
from typing import Any

from sensedrift.core.filenames import safe_name
from sensedrift.core.progress import Progress, silent
from sensedrift.core.table import Table
from sensedrift.core.vectors.adaptation.plan import Adaptation, Budget, Plan
from sensedrift.core.vectors.models import default_model, locate
from sensedrift.store import datasets
from sensedrift.store.database import Store
from sensedrift.workflows.paper.contexts import lemma_corpus
lazy from sensedrift.core.vectors.adaptation import training


def adapt(
    store: Store,
    /,
    folder: str | Path | None = None,
    *,
    dataset: str | None = None,
    model: str | None = None,
    steps: int | None = None,
    minutes: float | None = None,
    device: str = "auto",
    progress: Progress = silent,
    **options: Any,
) -> Table:
    """Train into `folder`, by default one beside the store. `options` are `Plan`'s fields.

    It pauses at step `steps` or after `minutes`; the same call again goes on from there.
    """
    plan, budget = Plan(**options), Budget(steps, minutes)
    with store.read() as db:
        home = datasets.choose(db, dataset)
    beside = store.path.with_name(f"{store.path.stem}-{safe_name(home.name)}-adapted")
    folder = Path(folder).expanduser().resolve() if folder else beside
    progress("fetching the model", 0, 0)
    base = locate(model or default_model(home.language))
    progress("reading the corpus", 0, 0)
    done = training.adapt(base, lemma_corpus(store, home)(), folder, plan, budget, device, progress)
    notes = [f"Use it with --model {shlex.quote(str(folder))}"]
    if done.steps < done.planned_steps:
        notes.append("It has paused. The same command with a larger budget, or none, goes on.")
    return Table.of("Adaptation, with the loss on held-out text", Adaptation, [done], notes)

"""Recipes: the ways from a target's uses to its senses and scores."""

from importlib import import_module
from typing import Any

from sensedrift.core.errors import SensedriftError
from sensedrift.core.progress import silent
from sensedrift.core.vectors.models import Model, locate
from sensedrift.store.database import Store
from sensedrift.store.runs import Run
from sensedrift.workflows.recipes.contract import Context, Recipe

# A recipe is one kind of vectors and one way to cluster them: "module:class" under workflows.
PLACERS = {
    "views": "recipes.placing:Placer",
    **dict.fromkeys(("bert", "random", "both"), "paper.placing:PaperPlacer"),
}
CLUSTERINGS = {
    "linkage": "recipes.sense:SenseRecipe",
    "kmeans": "paper.recipe:JointRecipe",
}


def recipe_for(context: Context) -> Recipe:
    parts = context.run.settings.parts
    return _loaded(CLUSTERINGS[parts.clustering])(context, _loaded(PLACERS[parts.vectors]))


def _loaded(place: str) -> Any:
    module, _, name = place.partition(":")
    return getattr(import_module(f"sensedrift.workflows.{module}"), name)


class Recipes:
    """For more work on earlier runs: each one's recipe, set up once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: dict[int, Recipe] = {}

    def of(self, run: Run) -> Recipe:
        if run.id not in self._known:
            self._known[run.id] = recipe_for(Context(self._store, run, _model_of(run), silent))
        return self._known[run.id]


def _model_of(run: Run) -> Model:
    try:
        model = locate(run.settings.model or "")
    except SensedriftError as error:
        remedy = f"Run {run.id} needs it. Put it back, or run the targets again with --model."
        raise SensedriftError(error.message, remedy) from error
    if model.revision != run.revision:
        raise SensedriftError(
            f"The model {model.name} has changed since run {run.id}.", "Run the targets again."
        )
    return model

"""What a run is asked to do."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields

from sensedrift.core.errors import SensedriftError
from sensedrift.core.parts import MODES, MOST_USES, Parts, recipe_parts

CHOICES = {
    "recipe": ("sense", "paper"),
    "vectors": ("views", "bert", "random", "both"),
    "mode": tuple(MODES),
    "clustering": ("linkage", "kmeans"),
    "text": ("surface", "lemma"),
    "precision": ("auto", "fp32", "bf16", "fp16"),
}
_DEVICE = re.compile(r"auto|cpu|mps|cuda(:\d+)?")
MOST_PER_ERA = 5000
"""Clustering a target takes memory in the square of its uses."""
MOST_ASSIGNED = 2000
"""Of a target's uses outside the sample, unless the user asks for more."""


@dataclass(frozen=True)
class RunSettings:
    """Each field is an option of `sensedrift run`. None leaves the choice to the recipe."""

    recipe: str = "sense"
    model: str | None = None
    text: str | None = None
    vectors: str | None = None
    mode: str | None = None
    clustering: str | None = None
    k: str | int | None = None
    max_uses: int = 15_000
    per_era: int = 300
    granularity: int = 0
    controls: int = 12
    seed: int = 0
    device: str = "auto"
    precision: str = "auto"

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in (None, *choices):
                raise SensedriftError(
                    f"'{value}' is no choice for --{name}.", f"Use one of: {', '.join(choices)}."
                )
        if not _DEVICE.fullmatch(self.device.strip().lower()):
            raise SensedriftError(
                f"There is no device '{self.device}'.", "Choose auto, cpu, cuda, cuda:N or mps."
            )
        if not 2 <= self.per_era <= MOST_PER_ERA:
            raise SensedriftError(f"--per-era must be between 2 and {MOST_PER_ERA}.")
        if self.controls < 0:
            raise SensedriftError("--controls cannot be negative.")
        if not 2 <= self.max_uses <= MOST_USES:
            raise SensedriftError(f"--max-uses must be between 2 and {MOST_USES:,}.")
        _ = self.parts  # refuses parts that do not go together

    @property
    def parts(self) -> Parts:
        return recipe_parts(
            self.recipe, self.vectors, self.text, self.mode, self.clustering, self.k
        )

    def argv(self, targets: Sequence[str] = (), dataset: str | None = None) -> list[str]:
        """The arguments of the command that runs these settings."""
        options = {
            field.name: getattr(self, field.name)
            for field in fields(self)
            if getattr(self, field.name) != field.default
        }
        if dataset is not None:
            options["dataset"] = dataset
        words = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
        guard = ["--"] if any(name.startswith("-") for name in targets) else []
        return ["run", *words, *guard, *targets]


def runs_target(argv: Sequence[str], target: str) -> bool:
    """Of a command as `RunSettings.argv` writes it. One that names no target runs them all."""
    return argv[0] == "run" and (target in argv[1:] or all(a.startswith("--") for a in argv[1:]))

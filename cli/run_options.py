"""Options for a run's settings, which `run` and `grid` share."""

from collections.abc import Callable
from typing import Any

import click

from sensedrift.core.settings import CHOICES, RunSettings

DEFAULT = RunSettings()


def setting(name: str, help: str, metavar: str | None = None) -> Callable[[Any], Any]:
    """The option for a field of `RunSettings`, with its default and its choices."""
    return click.option(
        f"--{name.replace('_', '-')}",
        default=getattr(DEFAULT, name),
        metavar=metavar or "|".join(CHOICES.get(name, ())) or None,
        help=help,
    )


k_option = click.option("--k", "-k", metavar="N|N-M", help="Clusters for k-means. Default: 4-32.")
max_uses_option = setting("max_uses", "The most uses that k-means clusters in all.")
device_option = setting("device", "auto, cpu, cuda, cuda:1, mps …")
precision_option = setting("precision", "Of the model.")

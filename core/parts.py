"""The parts that recipes are made of, any of which can replace a recipe's own."""

import re
from dataclasses import dataclass
from typing import Literal

from sensedrift.core.errors import SensedriftError

PAPER_KS = range(4, 33)
MOST_CLUSTERS = 256
MOST_USES = 200_000
"""Exact silhouettes take time in the square of the uses."""


@dataclass(frozen=True)
class Mode:
    """What is clustered along with the compounds (the compound paper, §4.2)."""

    side: Literal["modifier", "head"] | None = None
    family: bool = False

    @property
    def relation(self) -> str:
        return f"{self.side} family" if self.family else self.side or ""

    @property
    def draws(self) -> int:
        """Uses of each such word for one use of the compound."""
        return 1 if self.family else 4


MODES = {
    "compounds": Mode(),
    "heads": Mode("head"),
    "modifiers": Mode("modifier"),
    "head-families": Mode("head", family=True),
    "modifier-families": Mode("modifier", family=True),
}


@dataclass(frozen=True)
class Parts:
    """`ks` are the numbers of clusters that k-means tries. With none, linkage finds the senses."""

    vectors: str
    text: str
    mode: str
    ks: range

    @property
    def clustering(self) -> str:
        return "kmeans" if self.ks else "linkage"


def recipe_parts(
    recipe: str,
    vectors: str | None,
    text: str | None,
    mode: str | None,
    clustering: str | None,
    k: str | int | None,
) -> Parts:
    paper, mode = recipe == "paper", mode or "compounds"
    joint = k is not None or mode != "compounds"
    if joint and clustering == "linkage":
        raise SensedriftError(
            "--k and --mode apply to k-means, which clusters all words together.",
            "Leave them out, or leave out --clustering linkage.",
        )
    kmeans = joint or clustering == "kmeans" or (paper and clustering is None)
    return Parts(
        vectors or ("bert" if paper else "views"),
        text or ("lemma" if paper else "surface"),
        mode,
        _ks(k) if kmeans else range(0),
    )


def _ks(k: str | int | None) -> range:
    if k is None:
        return PAPER_KS
    if found := re.fullmatch(r"\s*(\d{1,9})\s*(?:(?:[-–…:]|\.{2,3})\s*(\d{1,9})\s*)?", str(k)):
        first, last = int(found[1]), int(found[2] or found[1])
        if 2 <= first <= last <= MOST_CLUSTERS:
            return range(first, last + 1)
    raise SensedriftError(
        f"'{k}' is no choice for --k.",
        f"Give a number from 2 to {MOST_CLUSTERS}, or a range such as 4-32.",
    )

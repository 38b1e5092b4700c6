"""Users' corrections to senses. They name uses, never sense numbers, so they outlive a run."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

UNASSIGNED = -1


@dataclass(frozen=True)
class Edit:
    """`groups` are lists of use ids. A group stands for the sense that holds most of it.

    - rename: the first group's sense is called `name`;
    - merge: the groups' senses become one;
    - split: the first group leaves the second's sense;
    - move: the first group joins the second's sense, or with no second, a new sense;
    - unassign: the first group belongs to no sense.
    """

    kind: str
    groups: Sequence[Sequence[int]]
    name: str | None = None


def replay(
    edits: Sequence[Edit], ids: np.ndarray, senses: np.ndarray, anchors: np.ndarray
) -> tuple[np.ndarray, dict[int, str]]:
    """The sense of each use after the edits, and the senses' given names.

    A use that was assigned after clustering follows its anchor, the nearest clustered use,
    through a split. An edit whose uses are all gone does nothing.
    """
    senses, names, named = senses.copy(), dict[int, str](), dict[int, int]()
    unused = int(senses.max(initial=UNASSIGNED)) + 1
    for edit in edits:
        members = [np.isin(ids, np.array(group, np.int64)) for group in edit.groups]
        held = [_plurality(senses[mask]) for mask in members]
        if edit.kind == "rename" and held[0] is not None:
            own = senses == held[0]
            count, clustered = int((own & members[0]).sum()), int((own & (anchors == 0)).sum())
            # Where a later run joined two named senses, the larger one's name stays.
            if count >= named.get(held[0], 0) or 2 * count > clustered:
                names[held[0]], named[held[0]] = edit.name or "", count
        elif edit.kind == "merge":
            merged = sorted({sense for sense in held if sense is not None})
            for sense in merged[1:]:
                senses[senses == sense] = merged[0]
                if name := names.pop(sense, ""):
                    names[merged[0]] = names.get(merged[0]) or name
        elif edit.kind == "unassign":
            senses[members[0]] = UNASSIGNED
        elif edit.kind in ("split", "move"):
            leaving, destination = members[0], held[1] if len(held) > 1 else None
            if edit.kind == "split":
                followers = np.isin(anchors, ids[leaving]) & (senses == held[0])
                leaving = leaving | followers
                # A later run may have made this very split by itself.
                destination = None if held[0] == held[1] else held[0]
            if destination is None:
                destination, unused = unused, unused + 1
            senses[leaving] = destination
    return senses, {sense: name for sense, name in names.items() if name}


def _plurality(senses: np.ndarray) -> int | None:
    senses = senses[senses >= 0]
    return int(np.bincount(senses).argmax()) if len(senses) else None

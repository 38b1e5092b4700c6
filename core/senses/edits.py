"""Users' corrections to senses. They name uses, never sense numbers, so they outlive a run."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sensedrift.core.senses.geometry import unit

UNASSIGNED = -1
_OUTNUMBERED = 2
"""A name or a merge passes over a sense in which other uses outnumber its own by this factor."""


@dataclass(frozen=True)
class Edit:
    """`groups` are lists of use ids. A group stands for the sense that holds most of it.

    - rename: the first group's sense is called `name`;
    - merge: the groups' senses become one, called `name` or by the first name among them;
    - split: the first group leaves the second's sense, with the uses that are nearer to it;
    - move: the first group joins the second's sense, or with no second, a new sense;
    - unassign: the first group belongs to no sense;
    - cut: the senses are cut at the granularity `name`. Runs see to that, not `replay`.

    `others` are the uses that were clustered when the edit was made, and are in no group.
    """

    kind: str
    groups: Sequence[Sequence[int]]
    name: str | None = None
    others: Sequence[int] = ()


Clustered = Callable[[], Mapping[str, np.ndarray]]
"""Reads the `use_ids` and `vectors` of a run's clustered uses."""


def replay(
    edits: Sequence[Edit],
    ids: np.ndarray,
    senses: np.ndarray,
    anchors: np.ndarray,
    clustered: Clustered,
    taken: int = 0,
) -> tuple[np.ndarray, dict[int, str]]:
    """The sense of each use after the edits, and the senses' given names.

    A use that was assigned after clustering follows its anchor, the nearest clustered use,
    through a split. An edit whose uses are all gone does nothing. No new sense gets a number
    below `taken`.
    """
    # Uses that are gone still take part, since later edits may know a new sense only by them.
    known = [np.array(group, np.int64) for edit in edits for group in edit.groups]
    gone, count = np.setdiff1d(np.concatenate([ids[:0], *known]), ids), len(ids)
    senses = np.append(senses, np.full(len(gone), UNASSIGNED, senses.dtype))
    ids, anchors = np.append(ids, gone), np.append(anchors, gone)
    names, named = dict[int, str](), dict[int, int]()
    unused = max(int(senses.max(initial=UNASSIGNED)) + 1, taken)
    for edit in edits:
        members = [np.isin(ids, np.array(group, np.int64)) for group in edit.groups]
        held = [_plurality(senses[mask]) for mask in members]
        others = np.isin(ids, np.array(edit.others, np.int64))
        if edit.kind in ("rename", "merge"):
            held = [_unless_outnumbered(sense, senses, members, others) for sense in held]
        if edit.kind == "rename" and held[0] is not None:
            own = senses == held[0]
            size = int((own & members[0]).sum())
            # Where a later run joined two named senses, the larger one's name stays.
            if size >= named.get(held[0], 0) or size > (own & others).sum():
                names[held[0]], named[held[0]] = edit.name or "", size
        elif edit.kind == "merge":
            if merged := [sense for sense in held if sense is not None]:
                senses[np.isin(senses, merged)] = min(merged)
                given = [names.pop(sense, "") for sense in merged]
                names[min(merged)] = edit.name or next(filter(None, given), "")
        elif edit.kind == "unassign":
            senses[members[0]] = UNASSIGNED
        elif edit.kind in ("split", "move"):
            leaving, destination = members[0], held[1] if len(held) > 1 else None
            if edit.kind == "split":
                own = senses == held[0]
                unnamed = own & ~members[0] & ~members[1] & ~(others & (anchors == 0))
                if held[0] == held[1] and (new := unnamed & (anchors == 0)).any():
                    # An assigned use has no vector of its own here, so its anchor's stands in.
                    places = np.where(anchors == 0, ids, anchors)
                    parts = [
                        places[own & part] for part in (*members, others) if (own & part).any()
                    ]
                    leaving = leaving | np.isin(ids, _nearest_first(ids[new], parts, clustered()))
                leaving = leaving | (np.isin(anchors, ids[leaving]) & unnamed)
                # A later run may have made this very split by itself.
                destination = None if held[0] == held[1] else held[0]
            if destination is None:
                destination, unused = unused, unused + 1
            senses[leaving] = destination
    senses = senses[:count]
    return senses, {sense: name for sense, name in names.items() if name and sense in senses}


def _unless_outnumbered(
    sense: int | None, senses: np.ndarray, members: Sequence[np.ndarray], others: np.ndarray
) -> int | None:
    """A small sense that a later run folds into a large one must not take that one over."""
    own = senses == sense
    named = sum(np.count_nonzero(own & group) for group in members)
    return None if np.count_nonzero(own & others) > _OUTNUMBERED * named else sense


def _nearest_first(
    ids: np.ndarray, parts: Sequence[np.ndarray], clustered: Mapping[str, np.ndarray]
) -> np.ndarray:
    """Of these uses, those that are nearest to the centre of the first part."""
    rows, known = unit(clustered["vectors"]), clustered["use_ids"]
    centres = unit(np.array([rows[np.isin(known, part)].sum(0) for part in parts]))
    return np.intersect1d(ids, known[(rows @ centres.T).argmax(1) == 0])


def _plurality(senses: np.ndarray) -> int | None:
    senses = senses[senses >= 0]
    return int(np.bincount(senses).argmax()) if len(senses) else None

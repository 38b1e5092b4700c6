"""Which uses a joint clustering takes: the compounds', and those of the words that a mode adds."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter

from sensedrift.core.errors import SensedriftError
from sensedrift.core.parts import MODES, Mode
from sensedrift.core.progress import Progress
from sensedrift.core.records import Dataset, Target
from sensedrift.core.senses.joint_sample import Pool, joint_sample
from sensedrift.core.settings import RunSettings
from sensedrift.store import eras, joint, uses
from sensedrift.store.database import Store
from sensedrift.store.targets import loose
from sensedrift.workflows.corpus.companions import COMPANION_USES, constituents, parts_of
from sensedrift.workflows.corpus.relatives import relatives
from sensedrift.workflows.paper.sharing import shared


class NoCompanions(SensedriftError):
    """A mode has nothing to add to these targets."""


@dataclass(frozen=True)
class Sample:
    """`words` are the compounds and then their `companions`, which are by compound."""

    words: Sequence[Target]
    companions: Mapping[int, Sequence[Target]]
    use_ids: Sequence[int]
    notes: Sequence[str]


def draw(
    store: Store,
    dataset: Dataset,
    compounds: Sequence[Target],
    settings: RunSettings,
    progress: Progress,
) -> Sample:
    known = shared("samples")
    if settings.parts.mode in known:
        return known[settings.parts.mode]
    mode = MODES[settings.parts.mode]
    compounds = sorted(compounds, key=attrgetter("name"))  # k-means depends on their order
    companions = _companions(store, dataset, compounds, mode, settings.max_uses, progress)
    words = [*dict.fromkeys([*compounds, *(w for group in companions.values() for w in group)])]
    with store.read() as db:
        names: list[str | None] = [era.name for era in eras.listed(db, dataset.id)] or [None]
        pools = defaultdict[Pool, list[int]](list)
        for word, era, use, _ in uses.authors(db, [word.id for word in words]):
            if era in names:
                pools[word, era].append(use)
        annotated = uses.annotated(db, [*companions])
        places = uses.places(db, [word.id for word in words])
        tokens = joint.era_tokens(db, dataset.id)
    attested = {word for word, _ in pools}
    alone = [c.name for c in compounds if not attested & {w.id for w in companions[c.id]}]
    if mode.side and len(alone) == len(compounds):
        raise NoCompanions(
            f"No target has a {mode.relation} with uses in the corpus of '{dataset.name}'.",
            "This mode needs compounds and a corpus; --mode compounds needs neither.",
        )
    draws = {key: {word.id: mode.draws for word in group} for key, group in companions.items()}
    ids = joint_sample(pools, draws, annotated, tokens, settings.max_uses, settings.seed, places)
    added = {word.id for group in companions.values() for word in group}
    if mode.side and {*ids}.isdisjoint(
        u for (w, _), own in pools.items() if w in added for u in own
    ):
        raise NoCompanions(
            f"The targets' own uses fill --max-uses, and leave no room for any {mode.relation}.",
            "Raise it, or name fewer targets.",
        )
    notes = [f"No {mode.relation} was found for: {', '.join(alone)}."] * bool(mode.side and alone)
    if left := len(annotated & {use for pool in pools.values() for use in pool} - set(ids)):
        notes.append(f"--max-uses left out {left:,} annotated uses.")
    return known.setdefault(settings.parts.mode, Sample(words, companions, ids, notes))


def _companions(
    store: Store,
    dataset: Dataset,
    compounds: Sequence[Target],
    mode: Mode,
    most: int,
    progress: Progress,
) -> dict[int, list[Target]]:
    """A word that is one of the targets stands for itself, so that no use is there twice."""
    own = {loose(target.name): target for target in compounds}
    found: dict[int, list[Target]] = {target.id: [] for target in compounds}
    if mode.side is None:
        return found
    parts = parts_of(compounds, [mode.side])
    if mode.family:
        words = relatives(store, dataset, parts, progress)
    else:
        with store.read() as db:
            counts = uses.counts(db, dataset.id)
        wanted = {
            p: mode.draws * max(counts.get(p.compound.id, {}).values(), default=0) for p in parts
        }
        together = Counter[str]()
        for part, count in wanted.items():
            together[part.word] += count
        further = {p: min(most, n) * (together[p.word] > COMPANION_USES) for p, n in wanted.items()}
        words = {p: [w] for p, w in constituents(store, dataset, further, progress).items()}
    for part, group in words.items():
        found[part.compound.id] = [own.get(loose(word.name), word) for word in group]
    return found

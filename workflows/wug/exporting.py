"""`export wug`, `export batch` and `export graphml`."""

import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from itertools import chain, combinations, count
from pathlib import Path

from sensedrift.core.errors import SensedriftError
from sensedrift.core.export.files import Where, new_file
from sensedrift.core.seeds import rng
from sensedrift.core.wug.formats import writing
from sensedrift.core.wug.formats.describing import state_order
from sensedrift.core.wug.formats.published import stats_files
from sensedrift.core.wug.graph import UNLABELLED
from sensedrift.core.wug.records import Batch, Label, Origin, Pair, WugUse
from sensedrift.store import datasets, uses
from sensedrift.store import targets as stored_targets
from sensedrift.store.database import Connection, Store
from sensedrift.store.wug import annotators, plans, records
from sensedrift.workflows.wug.clustering import completed
from sensedrift.workflows.wug.contexts import passages
from sensedrift.workflows.wug.reading import Word, cluster_notes, human, read_words
from sensedrift.workflows.wug.stats import word_stats
lazy from sensedrift.core.wug.formats.graphml import graphml

TOOLS = {"durel": writing.durel_files, "phitag": writing.phitag_files}
_PUBLISHED = Origin("published", "opt")


def export_wug(
    store: Store,
    folder: Where,
    targets: Sequence[str] = (),
    *,
    dataset: str | None = None,
    clusters: str | None = None,
    overwrite: bool = False,
) -> str:
    """Uses, judgments, clusters and statistics in the published layout. Returns what it wrote.

    `clusters` (graph, model, fused, published) go to clusters/opt, and imported ones beside them.
    """
    _check_folder(folder, overwrite)
    with store.read() as db:
        found = read_words(db, targets, dataset, clusters)
        batch = records.everything(db, [word.graph.target_id for word in found.words])
        batch.controls = annotators.control_answers(db, found.dataset.id)
    if clusters and not any(word.labels is not None or word.pending for word in found.words):
        raise SensedriftError(
            f"These targets have no {clusters} clusters.",
            "Graph and fused clusters need judgments, and the model's a run.",
        )
    _mark_samples(batch, found.words)
    state_order(batch.uses, [era.name for era in found.eras])
    batch.exclusions, found = found.excluded, completed(store, found)
    words = [word for word in found.words if word.labels is not None]
    pairs: list[tuple[str, str] | None] = [*combinations([era.name for era in found.eras], 2)]
    stats = {pair: [word_stats(word, pair) for word in words] for pair in pairs or [None]}
    if len(pairs) > 1:  # The statistics of a whole graph must not be those of its first two eras.
        stats = {None: [word_stats(word, None) for word in words]} | stats
    graphs = [word.unfiltered for word in found.words]
    files = chain(writing.wug_files(batch, _folders(batch, words)), stats_files(stats, graphs))
    _write(folder, files, whole=("data/*/*.csv", "clusters/*/*.csv", "control_answers.csv"))
    origins = ", ".join(sorted({str(word.origin) for word in words})) or "none"
    summary = (
        f"{len(batch.uses):,} uses and {len(batch.judgments):,} judgments; clusters: {origins}"
    )
    return "\n".join([*found.notes, *cluster_notes(words), f"Wrote {folder}: {summary}."])


def _mark_samples(batch: Batch, words: Sequence[Word]) -> None:
    """Once in a file, a corpus's uses could not be told from those that came to be judged."""
    graphs = [word.unfiltered for word in words if not word.unfiltered.sampled.all()]
    sampled = {(g.name, name) for g in graphs for name in g.identifiers[g.sampled].tolist()}
    for use in batch.uses:
        use.sampled |= (use.lemma, use.identifier) in sampled


def _folders(batch: Batch, words: Sequence[Word]) -> dict[str, list[Label]]:
    """Scattered clusters are left out, since any reader would take them for senses."""
    chosen = {word.name: word.origin for word in words}
    made = [w for w in words if not w.scattered and w.origin != _PUBLISHED]
    folders = defaultdict(list, opt=[label for word in made for label in _labels(word)])
    taken = {(label.lemma, label.origin.name) for label in batch.labels}
    for label in batch.labels:
        origin = label.origin
        if origin == _PUBLISHED == chosen.get(label.lemma):
            folders["opt"].append(label)
        elif origin.human and origin.name not in ("", "opt"):
            folders[origin.name].append(label)
        elif origin.name and origin != chosen.get(label.lemma):
            names = (f"{origin.kind}-{number}".removesuffix("-1") for number in count(1))
            folders[next(name for name in names if (label.lemma, name) not in taken)].append(label)
    return folders


def _labels(word: Word) -> Iterator[Label]:
    for name, label in zip(word.graph.identifiers.tolist(), word.senses.tolist(), strict=True):
        if label != UNLABELLED:
            yield Label(word.origin, word.name, name, str(label))


def export_batch(
    store: Store,
    folder: Where,
    targets: Sequence[str] = (),
    *,
    tool: str = "durel",
    dataset: str | None = None,
    overwrite: bool = False,
) -> str:
    """The sampled pairs that nobody has judged yet, to upload to the DURel tool or PhiTag."""
    if tool.lower() not in TOOLS:
        raise SensedriftError(f"'{tool}' is no annotation tool.", f"Use {' or '.join(TOOLS)}.")
    _check_folder(folder, overwrite)
    with store.read() as db:
        chosen = stored_targets.choose(db, datasets.choose(db, dataset), targets)
        ids = [target.id for target in chosen]
        waiting = plans.each_once([plan for plan in plans.listed(db, ids) if plan.waiting])
        shown = _with_neighbours(db, sorted({key for plan in waiting for key in plan.uses}))
    if not waiting:
        raise SensedriftError("No pairs are waiting.", "Pick some with `sensedrift graph sample`.")
    pairs = []
    for place in rng(0, "batch").permutation(len(waiting)):
        one, other = (shown[key] for key in waiting[place].uses)
        pairs.append(Pair(one.lemma, one.identifier, other.identifier, waiting[place].instance))
    _write(folder, TOOLS[tool.lower()](Batch(list(shown.values()), pairs)))
    return (
        f"Wrote {folder}: {len(pairs):,} pairs of {len(shown):,} uses. "
        "`sensedrift import wug` merges the judgments that come back."
    )


def _with_neighbours(db: Connection, ids: Sequence[int]) -> dict[int, WugUse]:
    found = records.uses_by_id(db, ids)
    return {key: replace(found[key], **asdict(shown)) for key, shown in passages(db, ids).items()}


def export_graphml(
    store: Store,
    target: str,
    path: Where,
    *,
    dataset: str | None = None,
    clusters: str | None = None,
    overwrite: bool = False,
) -> str:
    """One target's graph with its clusters and layout."""
    found = completed(store, human(store, [target], dataset, clusters))
    (word,) = found.judged()
    with store.read() as db:
        shown = {use.id: use for use in uses.of_target(db, word.graph.target_id)}
    text = graphml(word.graph, word.senses, word.origin, word.settings.threshold, shown)
    with new_file(path, overwrite=overwrite) as draft:
        draft.write_text(text, encoding="utf-8")
    summary = f"Wrote {path}: {len(word.graph.edges):,} edges; clusters: {word.origin}."
    return "\n".join([*cluster_notes([word]), summary])


def _check_folder(folder: Where, overwrite: bool) -> None:
    path = Path(folder).expanduser()
    if path.exists() and not overwrite and any(path.iterdir()):
        raise SensedriftError(
            f"{folder} is not empty.", "Name a new folder, or write into it (--overwrite)."
        )


def _write(folder: Where, files: Iterable[tuple[str, str]], whole: Sequence[str] = ()) -> None:
    """Files are finished aside, so that a failure leaves the folder as it was.

    Those of the patterns `whole` belong together, so none may remain from an earlier export.
    """
    root = Path(folder).expanduser()
    root.mkdir(parents=True, exist_ok=True)
    draft, names = Path(tempfile.mkdtemp(dir=root, prefix=".export-")), []
    try:
        for number, (name, text) in enumerate(files):
            (draft / str(number)).write_text(text, encoding="utf-8", newline="")
            names.append(root / name)
        if left := sorted({path for pattern in whole for path in root.glob(pattern)} - set(names)):
            raise SensedriftError(
                f"{left[0]} is from another export, and would not fit this one.",
                "Name a new folder.",
            )
        for number, path in enumerate(names):
            path.parent.mkdir(parents=True, exist_ok=True)
            (draft / str(number)).replace(path)
    finally:
        shutil.rmtree(draft)

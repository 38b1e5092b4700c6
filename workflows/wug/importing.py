"""`import wug`: WUG, DURel-tool and PhiTag files into a data set, whole or not at all."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from sensedrift.core.corpus.languages import language_code
from sensedrift.core.display import counted, printable
from sensedrift.core.errors import SensedriftError
from sensedrift.core.export.files import Where
from sensedrift.core.files.sources import walk
from sensedrift.core.progress import Progress, silent
from sensedrift.core.records import Dataset, Era
from sensedrift.core.seeds import stable_hash
from sensedrift.core.wug.formats import describing
from sensedrift.core.wug.formats.files import WugFile, read_files, workbook_notes
from sensedrift.core.wug.formats.lookup import Lookup
from sensedrift.core.wug.formats.reading import brought, mentioned, read_batch
from sensedrift.core.wug.records import Batch, WugUse
from sensedrift.store import datasets, documents, eras, targets
from sensedrift.store.database import Connection, Store
from sensedrift.store.wug import annotators, dating, importing, records
lazy from sensedrift.workflows.corpus.collecting import refresh


@dataclass(frozen=True)
class WugImport:
    """`uses` and `judgments` count what was new."""

    dataset: str
    language: str
    targets: int
    uses: int
    judgments: int
    known_judgments: int
    clusters: list[str]
    notes: list[str]

    def __str__(self) -> str:
        known = f" ({self.known_judgments:,} were there already)" if self.known_judgments else ""
        clusters = f" Clusters: {', '.join(self.clusters)}." if self.clusters else ""
        summary = (
            f"{self.dataset} ({self.language}), {counted(self.targets, 'target')}: "
            f"added {self.uses:,} uses and {self.judgments:,} judgments{known}.{clusters}"
        )
        return "\n".join([*self.notes, summary])


def import_wug(
    store: Store,
    paths: Where | Sequence[Where],
    *,
    name: str | None = None,
    language: str | None = None,
    encoding: str | None = None,
    annotator: str | None = None,
    redate: bool = False,
    progress: Progress = silent,
) -> WugImport:
    """Read uses, judgments and clusters from folders, zip archives or single files.

    `annotator` is who judged in the files that have no column for that. With `redate`, any file
    corrects the dates and groupings of stored uses, and not only the one that they came from.
    """
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    progress("reading", 0, 0)
    if not (sources := walk(map(str, given))):
        raise SensedriftError("No file was given.", "Name a folder, a zip archive or files.")
    default = sources[0].name.parts[0] if sources[0].name.parent.parts else sources[0].name.stem
    files = read_files(sources, encoding, annotator and printable(annotator).strip())
    name, known, (batch, notes) = _read(store, files, name, default)
    notes += workbook_notes(sources)
    language = _language(language, name, default, known, batch, notes)
    staging = importing.Staging(Dataset(stable_hash(name), name, language), batch)
    progress("storing", 0, 0)
    with store.write(create=True) as db:
        dataset = datasets.ensure(db, name, language)
        notes += _add_exclusions(db, dataset, batch)
        merged = importing.merge(db, staging)
        _check_signatures(batch, merged.differing)
        uses, judgments = merged.uses, merged.judgments
        corrected = _correct_dates(db, dataset, batch, redate, notes)
        notes += _add_eras(db, dataset, [*batch.uses, *corrected])
        count, has_corpus = len(targets.listed(db, dataset.id)), documents.any_in(db, dataset.id)
    if (uses or corrected) and has_corpus:
        refresh(store, name, progress)
    clusters = sorted(map(str, {label.origin for label in batch.labels}))
    repeated = len(batch.judgments) - judgments - merged.upheld
    notes += _revision_notes(merged)
    if batch.pairs and not (batch.judgments or uses):
        notes.append("The files hold only pairs to judge. Ratings need the heading `judgment`.")
    return WugImport(name, language, count, uses, judgments, repeated, clusters, notes)


def _read(
    store: Store, files: list[WugFile], name: str | None, default: str
) -> tuple[str, list[Dataset], tuple[Batch, list[str]]]:
    """The name of the files' data set, the store's data sets, and the batch with its notes."""
    known, lookup, home, earlier = [], Lookup(), name or default, None
    if store.exists:
        names = mentioned(files)
        with store.read() as db:
            known = datasets.listed(db)
            if not name and all(dataset.name != default for dataset in known):
                earlier = _earlier_home(db, files)
                home = earlier or _home(db, files, names, default) or default
            lookup = _lookup(db, known, home, names)
    batch, notes = read_batch(files, lookup)
    # Other words' uses may only be numbered alike, or saved under the same name.
    if home != (name or default) and len(batch.uses) > (len(brought(files)) / 2 if earlier else 0):
        return _read(store, files, default, default)
    return home, known, (batch, notes)


def _add_exclusions(db: Connection, dataset: Dataset, batch: Batch) -> list[str]:
    """Only of new annotators: an old export must not bring back an exclusion that was undone."""
    known, out = annotators.listed(db, dataset.id), annotators.excluded(db, dataset.id)
    new = {name: why for name, why in batch.exclusions.items() if name not in known}
    annotators.exclude(db, dataset.id, new)
    names = ", ".join(name for name in batch.exclusions if name not in new and name not in out)
    return [f"Excluded in the files, but counting here as before: {names}."] * bool(names)


def _correct_dates(
    db: Connection, dataset: Dataset, batch: Batch, redate: bool, notes: list[str]
) -> list[WugUse]:
    """An era that only a mistyped grouping made goes with it."""
    chosen = [*batch.disputed * redate, *batch.corrected]
    corrected = {(use.lemma, use.identifier): use for use in chosen}
    if corrected:
        before = eras.groupings(db, dataset.id)
        dating.correct(db, dataset, [*corrected.values()])
        emptied = {Era(g, grouping=g) for g in {*before} - {*eras.groupings(db, dataset.id)}}
        eras.replace(db, dataset.id, [e for e in eras.listed(db, dataset.id) if e not in emptied])
        notes.append(f"Uses whose date or grouping was corrected: {len(corrected):,}.")
    if kept := {(use.lemma, use.identifier) for use in batch.disputed} - corrected.keys():
        notes.append(
            f"Uses that keep their stored date and grouping, though these files differ: "
            f"{len(kept):,}. If the files are right, repeat this with --redate."
        )
    return [*corrected.values()]


def _check_signatures(batch: Batch, differing: set[str]) -> None:
    """Two people may give their sheets one name, so a name alone must not undo any answers."""
    for name, file in batch.guessed.items():
        if name in differing:
            raise SensedriftError(
                f"{file} is named after '{name}', who judged its pairs otherwise.",
                "Say whose it is with --annotator, or in a column `annotator`. "
                "The same person's answers replace the earlier ones.",
            )


def _revision_notes(merged: importing.Merged) -> list[str]:
    counts = {
        "Answers to planned pairs that replace the same annotator's earlier ones": merged.replaced,
        "Exported answers that differ from the stored ones, which were kept": merged.upheld,
        "Pairs that an annotator had judged otherwise before; both count": merged.contradicted,
    }
    return [f"{what}: {count:,}." for what, count in counts.items() if count]


def _earlier_home(db: Connection, files: list[WugFile]) -> str | None:
    """The data set that these files of uses were read into before."""
    sources = {file.source_id for file in files if file.kind == "uses"}
    return _only(importing.read_into(db, sources)) if sources else None


def _home(db: Connection, files: list[WugFile], names: set[str], default: str) -> str | None:
    """Judgments, a batch that comes back or a lone uses.csv go to the data set of their uses."""
    uses = brought(files)
    sampled = bool(uses) and default.lower() != "uses"
    return _only(importing.holders(db, uses or names, sampled=sampled)) if names else None


def _only(found: list[str]) -> str | None:
    if len(found) > 1:
        raise SensedriftError(
            "Several data sets hold the uses that these files name.",
            f"Choose one with --name: {', '.join(found)}.",
        )
    return found[0] if found else None


def _lookup(db: Connection, known: list[Dataset], name: str, names: set[str]) -> Lookup:
    for dataset in known:
        if dataset.name == name:
            ids = [target.id for target in targets.listed(db, dataset.id)]
            uses = records.uses_named(db, dataset.id, names)
            pairs = records.pairs(db, ids, withdrawn=True)
            return Lookup(uses, pairs, annotators.listed(db, dataset.id))
    return Lookup()


def _language(
    asked: str | None, name: str, default: str, known: list[Dataset], batch: Batch, notes: list[str]
) -> str:
    if asked:
        return language_code(asked)
    own = [dataset.language for dataset in known if dataset.name == name]
    if stated := next(iter(own), None) or describing.language_in_name(f"{default} {name}"):
        return stated
    # The text comes before earlier imports, which may well be in another language.
    found = describing.languages_in_text(batch.uses)
    earlier = {dataset.language for dataset in known}
    if not found and len(earlier) != 1:
        raise SensedriftError(
            "The files name no language, and their text is too little to tell.",
            "Give it with --lang, such as --lang en.",
        )
    language = found[0] if found else earlier.pop()
    source = "their text" if found else "the store's earlier imports"
    others = f" Some targets look like {', '.join(found[1:])}." if found[1:] else ""
    notes.append(
        f"The files name no language: took '{language}' from {source} (--lang sets it).{others}"
    )
    return language


def _add_eras(db: Connection, dataset: Dataset, uses: Sequence[WugUse]) -> list[str]:
    """Groupings become eras, unless the user has set eras by year. A note if there were others."""
    current = eras.listed(db, dataset.id)
    have = {era.grouping for era in current} | {era.name for era in current}
    new = [Era(g, grouping=g) for g in describing.groupings_in_order(uses) if g not in have]
    if not new or None in have:
        return []
    merged = [*current, *new]
    if current and all(era.name.isdecimal() for era in merged):
        merged.sort(key=lambda era: int(era.name))
    eras.replace(db, dataset.id, merged)
    names = ", ".join(era.name for era in merged)
    note = f"These groupings add eras, which are now {names}. `eras set` changes them."
    return [note] if current else []

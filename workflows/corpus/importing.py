"""`import corpus`: files into a data set, batch by batch, so that it can stop and resume."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from sensedrift.core.corpus import planning, reading
from sensedrift.core.corpus.documents import Details
from sensedrift.core.corpus.formats.options import Options
from sensedrift.core.corpus.formats.recognition import READERS
from sensedrift.core.corpus.languages import language_code
from sensedrift.core.corpus.reading import Batch, File
from sensedrift.core.errors import SensedriftError
from sensedrift.core.files.decoding import check_encoding
from sensedrift.core.files.sources import Source, walk
from sensedrift.core.progress import Progress, silent
from sensedrift.core.records import Dataset, Era
from sensedrift.core.seeds import stable_hash
from sensedrift.store import datasets, documents, eras, revisions, segments, targets
from sensedrift.store.database import Connection, Store
from sensedrift.store.marks import Mark
from sensedrift.workflows.corpus import markup
from sensedrift.workflows.corpus.collecting import refresh
from sensedrift.workflows.corpus.revisions import Revisions
from sensedrift.workflows.corpus.summary import CorpusImport
from sensedrift.workflows.parallel import map_shards, on_cluster

PathLike = str | os.PathLike[str]
_MOST_NAMED = 5


def import_corpus(
    store: Store,
    paths: PathLike | Sequence[PathLike],
    *,
    name: str | None = None,
    language: str | None = None,
    metadata: PathLike | None = None,
    format: str | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    year_column: str | None = None,
    author_column: str | None = None,
    genre_column: str | None = None,
    progress: Progress = silent,
) -> CorpusImport:
    """Read dated texts from files, folders and zip archives. What is there already is skipped."""
    if format not in (None, *READERS):
        raise SensedriftError(f"'{format}' is no format.", f"Use one of: {', '.join(READERS)}.")
    given = [os.fspath(p) for p in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    options = Options("", encoding, format, text_column, year_column, author_column, genre_column)
    progress("listing files", 0, 0)
    run = _prepared(store, given, name, language, metadata, options)
    run.read(replace(options, language=run.dataset.language), progress)
    return run.finish(progress)


def check(
    store: Store,
    path: PathLike,
    name: str | None,
    language: str | None,
    metadata: PathLike | None,
    encoding: str | None,
) -> None:
    """Raise what would stop the import at its start."""
    _prepared(store, [os.fspath(path)], name, language, metadata, Options("", encoding))


def _prepared(
    store: Store,
    paths: Sequence[str],
    name: str | None,
    language: str | None,
    metadata: PathLike | None,
    options: Options,
) -> _Import:
    if options.encoding:
        check_encoding(options.encoding)
    plan = planning.plan(walk(paths), walk([os.fspath(metadata)] if metadata else []), options)
    name = name or _default_name([file.source for file in plan.files])
    notes = [f"Details of files come from {table}." for table in plan.tables]
    notes += _mismatches(plan)
    if plan.passed_over:
        notes.append(f"Not read, as SemEval's keys or second copy: {', '.join(plan.passed_over)}.")
    run = _Import(store, name, _language(store, name, language, plan.languages, notes), plan.files)
    run.done.notes += notes
    return run


def _mismatches(plan: planning.Plan) -> Iterator[str]:
    """A mistyped name in a table leaves its file without details."""
    unlisted = [file.source.name.name for file in plan.files if file.listed == Details()]
    for what, names in ("Files with no row", unlisted), ("Rows that name no file", plan.unmatched):
        if names and plan.tables:
            more = f" and {len(names) - _MOST_NAMED:,} more" * (len(names) > _MOST_NAMED)
            yield f"{what}: {', '.join(names[:_MOST_NAMED])}{more}."


def _default_name(sources: Sequence[Source]) -> str:
    """That of the folder or file given, or of the folder that holds several."""
    roots = {source.name.parts[0] for source in sources}
    if len(roots) > 1:
        return Path(os.path.commonpath([source.path for source in sources])).name or "corpus"
    return roots.pop() if sources[0].name.parent.parts else sources[0].name.stem


def _language(
    store: Store, name: str, asked: str | None, stated: Sequence[str], notes: list[str]
) -> str:
    known: list[Dataset] = []
    if store.exists:
        with store.read() as db:
            known = datasets.listed(db)
    own = next((dataset.language for dataset in known if dataset.name == name), None)
    if known and own is None:
        notes.append(f"'{name}' is a new data set. To add to another, name that one (--name).")
    wanted = language_code(asked) if asked else own
    if stated and wanted not in stated:
        if asked:
            notes.append(f"The files say that they are in '{stated[0]}', which overrules --lang.")
        wanted = stated[0]
    if own and wanted != own:
        raise datasets.other_language(name, own, str(wanted))
    if wanted:
        return wanted
    if len(earlier := {dataset.language for dataset in known}) != 1:
        raise SensedriftError(
            "The files name no language.", "Give it with --lang, such as --lang en."
        )
    (language,) = earlier
    notes.append(f"The files name no language: took '{language}' from earlier imports (--lang).")
    return language


class _Import:
    """The coordinator's side: it hands out the files and stores what comes back."""

    def __init__(self, store: Store, name: str, language: str, files: Sequence[File]) -> None:
        self.store = store
        self.dataset = Dataset(stable_hash(name), name, language)
        self.done = CorpusImport(name, language)
        self._finished: dict[str, int] = {}
        self._encodings: dict[str, str] = {}
        self._formats: dict[str, str] = {}
        self._revisions = Revisions(self.dataset, files, self.done)
        self._has_store = store.exists
        if self._has_store:
            with store.read() as db:
                self._finished = segments.finished_files(db, self.dataset.id)
                self._encodings = Mark.ENCODING.found(db, self.dataset.id)
                self._formats = Mark.FORMAT.found(db, self.dataset.id)
                self._revisions.begin(db)
        self._files = [*map(self._as_named, files)]

    def read(self, options: Options, progress: Progress) -> None:
        due = self._due(options)
        self._revisions.expect(due)
        self._read(due, options, progress)
        if heirs := [file for file in self._files if file.source.label in self._revisions.heirs]:
            self._read(heirs, options, progress)
        self.done.unchanged_files = len(self._files) - len(due) - len(heirs)

    def _read(self, due: Sequence[File], options: Options, progress: Progress) -> None:
        total, read, within = sum(map(planning.weight, due)) >> 10, 0, 0
        progress("reading, in kB", 0, total)
        for batch in _batches(due, options):
            self._save(batch, options)
            read += sum(planning.weight(ending.file) for ending in batch.endings)
            within = 0 if batch.endings else within + batch.weight  # of a file being streamed
            done = min((read + within) >> 10, total)
            progress(f"reading ({self.done.tokens:,} tokens so far), in kB", done, total)

    def _as_named(self, file: File) -> File:
        """A format or an encoding that was named for a file holds until another is.

        The encoding also gives way if the file is Unicode.
        """
        file = replace(file, format=self._formats.get(file.source.label))
        earlier = self._encodings.get(file.source.label)
        return replace(file, source=replace(file.source, code_page=earlier)) if earlier else file

    def _due(self, options: Options) -> list[File]:
        due = []
        for file in self._files:
            label = file.source.label
            same = self._finished.get(label) == file.fingerprint
            if same and (
                options.encoding not in (None, self._encodings.get(label))
                or options.format not in (None, file.format)
            ):
                self._revisions.recoded.add(label)
                same = False
            if not same:
                due.append(file)
        return due

    def _save(self, batch: Batch, options: Options) -> None:
        self.done.problems += [ending.problem for ending in batch.endings if ending.problem]
        whole = [ending for ending in batch.endings if not ending.problem]
        if not batch.index and not whole:
            return
        with self.store.write(create=not self._has_store) as db:
            self._has_store = True
            datasets.ensure(db, self.dataset.name, self.dataset.language)
            segments.set_unfinished(db, self.dataset.id, self._revisions.begun)
            if targets.listed(db, self.dataset.id):
                Mark.UNSEARCHED.put(db, self.dataset.id, [self._revisions.since])
            self._add(db, batch)
            if whole:
                self._revisions.end_files(db, whole)
                segments.finish_files(db, self.dataset.id, [ending.file for ending in whole])
            labels = [ending.file.source.label for ending in whole]
            for mark, named in (Mark.ENCODING, options.encoding), (Mark.FORMAT, options.format):
                if named:
                    mark.put(db, self.dataset.id, labels, named)

    def _add(self, db: Connection, batch: Batch) -> None:
        if batch.index is None:
            return
        ids = [self._revisions.document_id(entry.key) for entry in batch.entries]
        read = dict(zip(ids[::-1], batch.entries[::-1], strict=True))  # The first of each counts.
        reanalysed = self._revisions.drop_reanalysed(db, ids, batch.entries, batch.index)
        added = segments.add(db, self.dataset.id, ids, batch.entries, batch.index)
        self.done.documents += len(added)
        self.done.tokens += sum(added)
        self.done.known += len(ids) - len(added)
        self._revisions.note(db, ids, batch.entries)
        markup.note_listed(db, self.dataset.id, read)
        if len(added) < len(ids) or reanalysed:
            stated = markup.stated(db, self.dataset.id, read)
            self.done.corrected += segments.correct_details(db, stated, self._revisions.since)
            self._revisions.restore_reanalysed(db, reanalysed, stated)
            self._revisions.note_repeats(db, ids, batch.entries)
        documents.apply_restriction(db, self.dataset.id)

    def finish(self, progress: Progress) -> CorpusImport:
        done = self.done
        if done.problems and on_cluster():
            done.problems.append("(Workers read the files, and need them at the same paths.)")
        if not (done.documents or done.known or done.unchanged_files):
            raise SensedriftError("\n  ".join(["Nothing could be read:", *done.problems]))
        labels = {file.source.label for file in self._files}
        with self.store.write() as db:
            self._revisions.replace_vanished(db)
            self._revisions.pass_on_to_returned(db)
            segments.drop_stale_places(db, self.dataset.id)
            documents.unify_spellings(db, self.dataset.id)
            undated = documents.undated(db, self.dataset.id)
            if done.kept:  # Such text may have turned up in a file that was read later.
                sources = documents.sources(db, self.dataset.id)
                done.kept = [name for name in done.kept if name in sources]
            if new_eras := self._eras_of_groupings(db):
                eras.replace(db, self.dataset.id, new_eras)
        done.undated = {source: count for source, count in undated.items() if source in labels}
        if new_eras:
            names = ", ".join(era.name for era in new_eras)
            done.notes.append(f"The eras are {names}, in this order. `eras set` changes them.")
        refresh(self.store, self.dataset.name, progress)
        with self.store.write() as db:
            revisions.exclude_uncounted(db, self.dataset.id)
            segments.set_unfinished(db, self.dataset.id, None)
            Mark.UNSEARCHED.clear(db, self.dataset.id)
            documents.apply_restriction(db, self.dataset.id)
        return done

    def _eras_of_groupings(self, db: Connection) -> list[Era]:
        """New groupings become eras, unless the user has named or dated some."""
        current = eras.listed(db, self.dataset.id)
        names = [row[0] for row in documents.values(db, self.dataset.id, "grouping")]
        names.sort(key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(20), name.lower()))
        met = documents.groupings(db, self.dataset.id, self._revisions.begun) if current else set()
        met |= {era.name for era in current}
        new = [Era(name, grouping=name) for name in names if name not in met]
        untouched = all(era.name == era.grouping for era in current)
        return [*current, *new] if new and untouched and self.done.documents else []


def _batches(files: Sequence[File], options: Options) -> Iterator[Batch]:
    """Workers read whole files. A large one is streamed here, and only indexed by them."""
    large = [file for file in files if reading.is_large(file)]
    small = [file for file in files if not reading.is_large(file)]
    for batches in map_shards(partial(reading.read_files, options=options), planning.shards(small)):
        yield from batches
        large += batches[-1].too_large
    stream = (item for file in large for item in reading.items(file, options))
    index = partial(reading.indexed, language=options.language)
    yield from map_shards(index, reading.batched(stream))

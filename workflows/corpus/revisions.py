"""What an import does about files that were edited, renamed or moved since the last one."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

from sensedrift.core.corpus.documents import Details
from sensedrift.core.corpus.index import Index
from sensedrift.core.corpus.reading import Ending, Entry, File, document_key
from sensedrift.core.records import Dataset
from sensedrift.core.seeds import stable_hash
from sensedrift.store import documents, revisions, segments
from sensedrift.store.database import Connection
from sensedrift.store.revisions import Overlap, Stored
from sensedrift.workflows.corpus import markup
from sensedrift.workflows.corpus.heritage import Heritage
from sensedrift.workflows.corpus.repeats import Repeats
from sensedrift.workflows.corpus.resemblance import (
    covers,
    is_edit,
    is_repeat,
    is_same_text,
    makes_up_new,
    reworded,
)
from sensedrift.workflows.corpus.summary import CorpusImport


class Revisions:
    """A file's new text replaces its old one, and inherits what was said about that."""

    def __init__(self, dataset: Dataset, files: Sequence[File], done: CorpusImport) -> None:
        self._dataset, self._done = dataset, done
        self._labels = {file.source.label for file in files}
        self._archives = {file.source.path for file in files if file.source.members}
        self._roots = {_root(file) for file in files}
        self._sizes: dict[str, int] = {}
        """The number of documents of each file, before this import."""
        self._held: dict[str, dict[int, Entry]] = {}
        """Of each of those files: the documents that it holds now, by id."""
        self._repeats = Repeats(dataset.id)
        self._heritage = Heritage(dataset.id)
        self._reanalysed: set[int] = set()
        self.recoded: set[str] = set()
        """Files that are read in another encoding or format, which may alter every sentence."""
        self.since = 0
        """The id of this import's first sentence."""
        self.begun = 0
        """The same, or that of an interrupted import which this one continues."""

    def begin(self, db: Connection) -> None:
        self._sizes = documents.sources(db, self._dataset.id)
        self._held = {source: {} for source in self._sizes}
        self._repeats.begin(db)
        self._heritage.begin(db)
        self.since = segments.next_sentence(db)
        begun = documents.unfinished(db, self._dataset.id)
        self.begun = self.since if begun is None else begun

    def expect(self, due: Sequence[File]) -> None:
        unread = self._repeats.before.keys() - {file.source.label for file in due}
        self._repeats.trust([label for label in sorted(unread) if not self._is_gone(label)])

    @property
    def heirs(self) -> set[str]:
        """Files that were handed documents, and have yet to be read for their own details."""
        return self._repeats.heirs

    def document_id(self, key: int) -> int:
        return stable_hash(self._dataset.name, key)

    def drop_reanalysed(
        self, db: Connection, ids: Sequence[int], entries: Sequence[Entry], index: Index
    ) -> list[Stored]:
        """Documents make way for themselves: with other lemmas or tags, or with their first."""

        def gives_way(old: Stored, entry: Entry, analysed: bool) -> bool:
            label = entry.file.source.label
            again = old.first_sentence >= self.since or old.id in self._held.get(label, ())
            return not again and (old.source == label or not analysed or self._is_gone(old.source))

        if gone := markup.reanalysed(db, ids, entries, index, gives_way) if self._sizes else []:
            self._reanalysed.update(old.id for old in gone)
            revisions.outdate_results(db, [old.id for old in gone])
            revisions.supersede(db, self._dataset.id, gone)
            self._done.replaced += sorted({old.source for old in gone})
        return gone

    def restore_reanalysed(
        self, db: Connection, gone: Sequence[Stored], stated: Mapping[int, Details]
    ) -> None:
        now = {new.id: new for new in revisions.by_id(db, [old.id for old in gone])}
        for old in gone:
            if old.worked_on or stated[old.id].over(old.details) != now[old.id].details:
                self._heritage.give(db, old, [old.id], stated[old.id])

    def note(self, db: Connection, ids: Sequence[int], entries: Sequence[Entry]) -> None:
        """Documents that were read. A file that has most of those of a vanished one is that one."""
        if not self._sizes:
            return
        stored, labels = revisions.sources_of(db, ids), [e.file.source.label for e in entries]
        met = {key: new for key, new in zip(ids, labels, strict=True) if stored[key] != new}
        gone = set(filter(self._is_gone, {stored[key] for key in met}))
        moved = {
            old: new
            for (old, new), shared in Counter((stored[key], met[key]) for key in met).items()
            if old in gone and old in self._held and 2 * shared > self._sizes.get(old, 0)
        }
        if moved:
            revisions.rename_sources(db, self._dataset.id, moved)
        revisions.set_sources(db, {key: new for key, new in met.items() if stored[key] in gone})
        segments.forget_files(db, self._dataset.id, gone)  # One that comes back repeats them.
        for old, new in moved.items():
            self._held.setdefault(new, self._held.pop(old))
        for key, label, entry in zip(ids, labels, entries, strict=True):
            self._held.get(label, {})[key] = entry
        self._heritage.restore(db, {key: e.details for key, e in zip(ids, entries, strict=True)})

    def note_repeats(self, db: Connection, ids: Sequence[int], entries: Sequence[Entry]) -> None:
        stored, labels = revisions.sources_of(db, ids), [e.file.source.label for e in entries]
        for key, label in zip(ids, labels, strict=True):
            if stored[key] != label:
                self._repeats.note(key, label)

    def end_files(self, db: Connection, endings: Sequence[Ending]) -> None:
        self._repeats.save(db, [ending.file.source.label for ending in endings])
        for ending in endings:
            self._replace_edited(db, ending)

    def _replace_edited(self, db: Connection, ending: Ending) -> None:
        """Text that has little in common with what its file held before replaces nothing."""
        label = ending.file.source.label
        if not (held := self._held.pop(label, None)):
            return
        stored = revisions.of_source(db, self._dataset.id, label)
        if not (lost := [old for old in stored if old.id not in held]):
            return
        since = self.begun if lost[0].first_sentence < self.begun else self.since
        new = [document for document in stored if document.first_sentence >= since]
        kept = self._repeats.before.get(label, set()).union(
            old.id for old in stored if old.first_sentence < since or old.id in self._reanalysed
        )
        # An edit that another file had first is stored as that file's.
        gained = [*held.keys() - kept - {document.id for document in new}]
        found = revisions.overlaps(db, self._dataset.id, since, label, gained)
        found = [overlap for overlap in found if overlap.old.id not in held]
        edited = label in self.recoded or is_edit(ending, lost, held, kept, found)
        handed = self._repeats.hand_over(db, lost)
        gone = [old for old in lost if old.id not in handed]
        if not edited:
            self._set_apart(db, label, gone)
            return
        if not ending.one_work:
            found += reworded(db, lost, new + revisions.by_id(db, gained), found)
        settled = self._settled({old.id for old in gone} if ending.one_work else _olds(found))
        self._heritage.keep(db, [old for old in gone if old.worked_on and old.id not in settled])
        if gone:
            revisions.supersede(db, self._dataset.id, gone)
            revisions.search_anew(db, [*gained, *self._repeats.edits_of(db, gone)])
            self._done.replaced.append(label)
        if ending.one_work and gone and new:
            details = self._with_listed_year(gone[0], next(iter(held.values())))
            self._heritage.give(db, gone[0], [document.id for document in new], details)
        else:
            self._heritage.pass_work_on(db, found, since)

    def _settled(self, succeeded: set[int]) -> set[int]:
        """Corrections still wait for a document that another file held, which may bring it back."""
        return succeeded.difference(*self._repeats.before.values())

    def pass_on_to_returned(self, db: Connection) -> None:
        """A document that its file has lost may have come back with an edit, in any file."""
        found = [
            o
            for o in self._heritage.overlaps(db, self.begun)
            if is_same_text(o) and not o.new.worked_on and self._may_replace(o)
        ]
        self._heritage.pass_on(db, found)
        self._heritage.forget(db, self._settled(_olds(found)))

    def _set_apart(self, db: Connection, label: str, earlier: Sequence[Stored]) -> None:
        """Under a name of their own, so that no later edit of the file takes them away."""
        if earlier:
            names = (f"{label} (earlier text {number})" for number in count(1))
            name = next(name for name in names if name not in self._sizes)
            revisions.set_sources(db, {old.id: name for old in earlier})
            self._done.kept.append(name)

    def replace_vanished(self, db: Connection) -> None:
        """Files that were renamed, split or joined give way. Other repeated text is named."""
        by_old: dict[Stored, list[Overlap]] = defaultdict(list)
        overlaps = revisions.overlaps(db, self._dataset.id, self.begun)
        edits = self._repeats.note_edits(db, filter(is_repeat, overlaps))
        self._heritage.pass_work_on(db, edits, self.begun)
        for overlap in overlaps:
            if overlap.old.source != overlap.new.source:
                by_old[overlap.old].append(overlap)
        replaced: list[Overlap] = []
        repeated: list[Overlap] = []
        for old, found in by_old.items():
            heirs = [overlap for overlap in found if self._may_replace(overlap)]
            gone = covers(heirs, old) and self._is_gone(old.source)
            if gone and not self._repeats.hand_over(db, [old]):
                replaced += [heirs[0], *filter(is_repeat, heirs[1:])]
            elif not old.left_out:
                repeated += filter(is_repeat, found)
        if replaced:
            revisions.supersede(db, self._dataset.id, [overlap.old for overlap in replaced])
            # A part's details say nothing about the whole that it was joined into.
            self._heritage.pass_on(db, [*filter(makes_up_new, replaced)])
        segments.forget_files(db, self._dataset.id, {overlap.old.source for overlap in replaced})
        self._done.replaced += sorted({f"{o.new.source}, from {o.old.source}" for o in replaced})
        self._done.repeats = sorted({f"{o.new.source}, like {o.old.source}" for o in repeated})

    def _may_replace(self, overlap: Overlap) -> bool:
        """Another year means another edition, unless the very text was renamed where it lay."""
        old, new, _ = overlap
        own = self.document_id(document_key(new.details, old.digest))
        if own == old.id or old.details.year in (None, new.details.year):
            return True
        return old.digest == new.digest and not self._roots.isdisjoint(Path(old.source).parents)

    def _with_listed_year(self, old: Stored, entry: Entry) -> Details:
        """If the file dates itself as before, its stored year may be from a table, and stays."""
        as_before = self.document_id(document_key(entry.details, old.digest)) == old.id
        keep = as_before and not entry.stated.year
        return entry.details._replace(year=old.details.year) if keep else entry.details

    def _is_gone(self, label: str) -> bool:
        """A member of an archive counts as there, unless this import has read that archive."""
        nearest = next(path for path in (Path(label), *Path(label).parents) if path.exists())
        return label not in self._labels and (nearest.is_dir() or nearest in self._archives)


def _root(file: File) -> Path:
    """The folder or archive that the user named, or the folder of a file named by itself."""
    source = file.source
    if source.members:
        return source.path
    return source.path.parents[max(0, len(source.name.parts) - 2)]


def _olds(found: Sequence[Overlap]) -> set[int]:
    return {overlap.old.id for overlap in found}

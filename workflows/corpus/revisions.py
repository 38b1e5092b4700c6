"""What an import does about files that were edited, renamed or moved since the last one."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from sensedrift.core.corpus.documents import Details
from sensedrift.core.corpus.reading import Ending, Entry, File, document_key
from sensedrift.core.records import Dataset
from sensedrift.core.seeds import stable_hash
from sensedrift.store import documents, revisions, segments
from sensedrift.store.database import Connection

_CORRECTED = ("year", "title", "author", "genre")


class Revisions:
    """A file's new text replaces its old one, and inherits what was said about that."""

    def __init__(self, dataset: Dataset, files: Sequence[File]) -> None:
        self._dataset = dataset
        self._labels = {file.source.label for file in files}
        self._archives = {file.source.path for file in files if file.source.members}
        self._sizes: dict[str, int] = {}
        """The number of documents of each file, before this import."""
        self._held: dict[str, dict[int, Entry]] = {}
        """Of each of those files: the documents that it holds now, by id."""
        self._elsewhere: dict[int, str] = {}
        """Documents of files that this import reads, which it met in another file."""
        self.since = 0
        """The id of this import's first sentence."""

    def begin(self, db: Connection) -> None:
        self._sizes = documents.sources(db, self._dataset.id)
        self._held = {source: {} for source in self._sizes}
        self.since = segments.next_sentence(db)

    def document_id(self, key: int) -> int:
        return stable_hash(self._dataset.name, key)

    def note(self, db: Connection, ids: Sequence[int], entries: Sequence[Entry]) -> None:
        """Documents that were read. A file that has most of those of a vanished one is that one."""
        if not self._sizes:
            return
        stored, labels = revisions.sources_of(db, ids), [e.file.source.label for e in entries]
        met = {key: new for key, new in zip(ids, labels, strict=True) if stored[key] != new}
        self._elsewhere |= {key: new for key, new in met.items() if stored[key] in self._labels}
        moved = {
            old: new
            for (old, new), shared in Counter((stored[key], met[key]) for key in met).items()
            if old in self._held and 2 * shared > self._sizes.get(old, 0) and self._is_gone(old)
        }
        if moved:
            revisions.rename_sources(db, self._dataset.id, moved)
            self._elsewhere |= {key: new for key, new in met.items() if stored[key] in moved}
        for old, new in moved.items():
            self._held.setdefault(new, self._held.pop(old))
        for key, label, entry in zip(ids, labels, entries, strict=True):
            self._held.get(label, {})[key] = entry

    def replace_edited(self, db: Connection, ending: Ending) -> bool:
        """Whether the file held other text before.

        A file of many documents that shares no text with its earlier self is a new batch under an
        old name, and replaces nothing.
        """
        label = ending.file.source.label
        if not (held := self._held.pop(label, None)):
            return False
        earlier = revisions.of_source(db, self._dataset.id, label, self.since)
        gone = [old for old in earlier if old.id not in held]
        shared = {old.digest for old in earlier} & {entry.digest for entry in held.values()}
        if not gone or not (ending.one_work or shared):
            return False
        for key in (old.id for old in gone if old.id in self._elsewhere):
            documents.update(db, self._dataset.id, [key], source=self._elsewhere[key])
        revisions.supersede(db, [old.id for old in gone if old.id not in self._elsewhere])
        if ending.one_work:
            entry = next(iter(held.values()))
            self._inherit(db, gone[0], list(held), self._with_listed_year(gone[0], entry))
        return True

    def replace_renamed(self, db: Connection) -> tuple[list[str], list[str]]:
        """The files that took the place of one that is gone, and those that repeat one."""
        replaced, repeats = [], []
        for old, new in revisions.versions(db, self._dataset.id, self._labels):
            if not self._is_gone(old):
                repeats.append(f"{new}, like {old}")
            elif gone := revisions.of_source(db, self._dataset.id, old, None):
                (heir,) = revisions.of_source(db, self._dataset.id, new, None)
                revisions.supersede(db, [gone[0].id])
                segments.forget_file(db, self._dataset.id, old)
                self._inherit(db, gone[0], [heir.id], heir.details)
                replaced.append(f"{new}, which was {old}")
        return replaced, repeats

    def _with_listed_year(self, old: revisions.Stored, entry: Entry) -> Details:
        """If the file dates itself as before, its stored year may be from a table, and stays."""
        as_before = self.document_id(document_key(entry.details, old.digest)) == old.id
        keep = as_before and not entry.stated.year
        return entry.details._replace(year=old.details.year) if keep else entry.details

    def _inherit(self, db: Connection, old: revisions.Stored, ids: list[int], new: Details) -> None:
        details = old.details if old.corrected else new.over(old.details)
        fields = {name: getattr(details, name) for name in _CORRECTED}
        documents.update(
            db, self._dataset.id, ids, **fields, left_out=old.left_out, corrected=old.corrected
        )

    def _is_gone(self, label: str) -> bool:
        """A member of an archive counts as there, unless this import has read that archive."""
        nearest = next(path for path in (Path(label), *Path(label).parents) if path.exists())
        return label not in self._labels and (nearest.is_dir() or nearest in self._archives)

"""Documents that several files hold. Each is stored once, as the first file's."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from sensedrift.store import segments
from sensedrift.store.database import Connection
from sensedrift.store.marks import Mark
from sensedrift.store.revisions import Overlap, Stored, set_sources


class Repeats:
    """For one import: which files hold documents that are stored as another's."""

    def __init__(self, dataset_id: int) -> None:
        self._dataset_id = dataset_id
        self.before: dict[str, set[int]] = {}
        """By file, as at its last import."""
        self._now: dict[str, set[int]] = {}
        self._holders: dict[int, list[str]] = defaultdict(list)
        self.heirs: set[str] = set()
        """The files, among those that are not read again, that were handed a document."""
        self._given_up: set[tuple[str, int]] = set()

    def begin(self, db: Connection) -> None:
        marks = Mark.REPEATS.found(db, self._dataset_id)
        self.before = {label: {*map(int, ids.split())} for label, ids in marks.items()}

    def trust(self, labels: Collection[str]) -> None:
        """These files are not read again, and hold what they held."""
        for label in labels:
            for key in self.before[label]:
                self._holders[key].append(label)

    def note(self, key: int, label: str) -> None:
        self._now.setdefault(label, set()).add(key)
        self._holders[key].append(label)

    def save(self, db: Connection, labels: Collection[str]) -> None:
        """Of files that were read to their end."""
        marked = (label for label in labels if label in self._now or label in self.before)
        marks = {label: " ".join(map(str, self._now.get(label, ()))) for label in marked}
        Mark.REPEATS.put_each(db, self._dataset_id, marks)
        for label in marks:
            lost = self.before.get(label, set()).difference(self._now.get(label, ()))
            self._given_up |= {(label, key) for key in lost}

    def hand_over(self, db: Connection, lost: Collection[Stored]) -> set[int]:
        """Give these documents to other files that hold them. The ids of those that have one."""
        heirs = {
            old.id: label
            for old in lost
            for label in self._holders.get(old.id, ())
            if label != old.source
        }
        set_sources(db, heirs)
        self._given_up |= {(old.source, old.id) for old in lost if old.id in heirs}
        unread = {*heirs.values()} - self._now.keys()
        segments.forget_files(db, self._dataset_id, unread)
        self.heirs |= unread
        return set(heirs)

    def note_edits(self, db: Connection, found: Iterable[Overlap]) -> list[Overlap]:
        """Of these, where a file has edited a document that another still holds."""
        edits = [o for o in found if (o.new.source, o.old.id) in self._given_up]
        marks = {str(o.old.id): str(o.new.id) for o in reversed(edits)}
        Mark.EDITED.put_each(db, self._dataset_id, marks)
        return edits

    def edits_of(self, db: Connection, gone: Collection[Stored]) -> list[int]:
        """The documents that such edits made of these, which no file holds any more."""
        marks = Mark.EDITED.found(db, self._dataset_id)
        edited = [key for old in gone if (key := str(old.id)) in marks]
        Mark.EDITED.remove(db, self._dataset_id, edited)
        return [int(marks[key]) for key in edited]

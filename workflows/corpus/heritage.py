"""How a user's corrections of a document outlive its text."""

from collections.abc import Iterable, Mapping, Sequence

from sensedrift.core.corpus.documents import Details
from sensedrift.store import documents, revisions
from sensedrift.store.database import Connection
from sensedrift.store.revisions import Overlap, Stored

_CORRECTED = ("year", "title", "author", "genre")


class Heritage:
    """For one import. Corrections go to a document's successors, or wait for it to come back."""

    def __init__(self, dataset_id: int) -> None:
        self._dataset_id = dataset_id
        self._waiting: dict[int, Stored] = {}

    def begin(self, db: Connection) -> None:
        self._waiting = revisions.dropped(db, self._dataset_id)

    def give(self, db: Connection, old: Stored, ids: list[int], new: Details) -> None:
        details = old.details if old.corrected else new.over(old.details)
        fields = {name: getattr(details, name) for name in _CORRECTED}
        documents.update(
            db, self._dataset_id, ids, **fields, left_out=old.left_out, corrected=old.corrected
        )

    def pass_on(self, db: Connection, found: Iterable[Overlap]) -> None:
        """Each new document inherits from the old one that it has the most of."""
        heirs = {o.new: o.old for o in sorted(found, key=lambda overlap: overlap.sentences)}
        for new, old in heirs.items():
            if old.worked_on or new.details.over(old.details) != new.details:
                self.give(db, old, [new.id], new.details)

    def pass_work_on(self, db: Connection, found: Iterable[Overlap], since: int) -> None:
        """Only of documents that the user worked on. A heir from before `since` keeps its own work.

        Nor is that heir left out: the old one may have been, just for standing beside it.
        """
        due = []
        for old, new, shared in found:
            if new.first_sentence >= since:
                due.append(Overlap(old, new, shared))
            elif not new.worked_on:
                due.append(Overlap(old._replace(left_out=False), new, shared))
        self.pass_on(db, [overlap for overlap in due if overlap.old.worked_on])

    def keep(self, db: Connection, gone: Sequence[Stored]) -> None:
        revisions.keep_dropped(db, self._dataset_id, gone)
        self._waiting |= {old.id: old for old in gone}

    def restore(self, db: Connection, read: Mapping[int, Details]) -> None:
        """To those among these documents that have come back."""
        returned = [key for key in read if key in self._waiting]
        for key in returned:
            self.give(db, self._waiting.pop(key), [key], read[key])
        revisions.forget_dropped(db, self._dataset_id, returned)

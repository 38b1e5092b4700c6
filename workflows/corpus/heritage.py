"""How a user's corrections of a document outlive its text."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from sensedrift.core.corpus.documents import Details
from sensedrift.store import documents, dropped
from sensedrift.store.database import Connection
from sensedrift.store.dropped import Dropped
from sensedrift.store.revisions import Overlap, Stored


class Heritage:
    """For one import. Corrections go to a document's successors, or wait for it to come back."""

    def __init__(self, dataset_id: int) -> None:
        self._dataset_id = dataset_id
        self._waiting: dict[int, Dropped] = {}

    def begin(self, db: Connection) -> None:
        self._waiting = dropped.listed(db, self._dataset_id)

    def give(self, db: Connection, old: Stored, ids: list[int], new: Details) -> None:
        details = new.over(old.details)
        fields = {name: getattr(details, name) for name in documents.CORRECTABLE}
        if old.corrected:
            own = documents.inherit_corrections(db, self._dataset_id, old.id, ids)
            fields |= {name: getattr(old.details, name) for name in own}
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
        if gone:
            self._waiting |= dropped.keep(db, self._dataset_id, gone)

    def forget(self, db: Connection, ids: Collection[int]) -> None:
        dropped.forget(db, self._dataset_id, [*ids])
        for key in ids:
            del self._waiting[key]

    def overlaps(self, db: Connection, since: int) -> list[Overlap]:
        """Of the documents that are waited for, with those from sentence `since` on."""
        return dropped.overlaps(db, self._dataset_id, self._waiting, since)

    def restore(self, db: Connection, read: Mapping[int, Details]) -> None:
        """To those among these documents that have come back."""
        returned = [key for key in read if key in self._waiting]
        for key in returned:
            self.give(db, self._waiting[key].document, [key], read[key])
        self.forget(db, returned)

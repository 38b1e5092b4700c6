"""Files whose words are as at the last import, but whose header, lemmas or tags were corrected."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from sensedrift.core.corpus.documents import Details
from sensedrift.core.corpus.index import Index
from sensedrift.core.corpus.reading import Entry
from sensedrift.store import documents, revisions
from sensedrift.store.database import Connection
from sensedrift.store.marks import Mark
from sensedrift.store.revisions import Stored

_HEADER = ("title", "author", "genre")


def reanalysed(
    db: Connection,
    ids: Sequence[int],
    entries: Sequence[Entry],
    index: Index,
    gives_way: Callable[[Stored, Entry, bool], bool],
) -> list[Stored]:
    """The stored documents among these whose analysis differs, if each `gives_way` to its entry.

    That is also told whether the document has an analysis.
    """
    analyses = index.sentences["analysis"]
    if analyses.null_count == len(analyses):
        return []
    starts = np.cumsum([0, *(entry.sentences for entry in entries)]).tolist()
    first = {key: row for row, key in reversed([*enumerate(ids)])}
    places = {old: starts[first[old.id]] for old in revisions.by_id(db, ids)}
    differing = revisions.analysed_otherwise(db, places, analyses)
    return [old for old, had in differing.items() if gives_way(old, entries[first[old.id]], had)]


def note_listed(db: Connection, dataset_id: int, read: Mapping[int, Entry]) -> None:
    """A metadata table goes on overruling a header when the file is read without it."""
    listed = {
        str(key): " ".join(name for name in _HEADER if getattr(entry.file.listed, name))
        for key, entry in read.items()
        if any(entry.header) and any(entry.file.listed)
    }
    Mark.LISTED.put_each(db, dataset_id, listed)


def stated(db: Connection, dataset_id: int, read: Mapping[int, Entry]) -> dict[int, Details]:
    """By id, the details that correct stored ones, but for those that the user has set.

    Only a document's own file's header counts.
    """
    found = {key: entry.stated for key, entry in read.items()}
    if headed := [key for key, entry in read.items() if any(entry.header)]:
        sources, listed = revisions.sources_of(db, headed), Mark.LISTED.found(db, dataset_id)
        for key in headed:
            if sources[key] == read[key].file.source.label:
                free = {*_HEADER}.difference(listed.get(str(key), "").split())
                own = Details(**{name: getattr(read[key].header, name) for name in free})
                found[key] = found[key].over(own)
    for key, names in documents.corrections(db, dataset_id).items():
        if key in found:
            found[key] = found[key]._replace(**dict.fromkeys(names))
    return found

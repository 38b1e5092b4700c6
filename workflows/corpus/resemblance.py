"""Whether new text is an edit or a repeat of stored text, by the sentences that they share."""

from collections.abc import Sequence
from itertools import chain

from sensedrift.core.corpus.likeness import alike
from sensedrift.core.corpus.reading import Ending, Entry
from sensedrift.store import sentences
from sensedrift.store.database import Connection
from sensedrift.store.revisions import Overlap, Stored

_TELLING, _MOST_COMPARED = 40, 190
"""Letters of a row's start. Of a longer text, difflib would ignore the common ones."""
_SHORT_WORK = 300
"""In tokens. An edit may touch every sentence of a shorter one."""
_EDITED_WORK, _EDITED_COLLECTION, _REPEATED, _REPLACED = 0.1, 0.5, 0.5, 0.75
"""The shares of sentences from which a text counts as that."""


def is_edit(
    ending: Ending, lost: list[Stored], held: dict[int, Entry], kept: set[int], found: list[Overlap]
) -> bool:
    """Of the documents that the file holds, it held those in `kept` before."""
    if ending.one_work and sum(old.tokens for old in lost) < _SHORT_WORK:
        return True
    same = sum(held[key].sentences for key in kept & held.keys())
    now, before = (sum(one.sentences for one in some) for some in (held.values(), lost))
    share = _EDITED_WORK if ending.one_work else _EDITED_COLLECTION
    return same + _shared(found) >= share * min(now, same + before)


def reworded(
    db: Connection, gone: list[Stored], new: list[Stored], found: list[Overlap]
) -> list[Overlap]:
    """A short row that the user has corrected or left out may have no sentence left as it was."""
    paired = {document.id for overlap in found for document in overlap[:2]}
    olds = [old for old in gone if old.worked_on and old.id not in paired]
    news = [document for document in new if document.id not in paired] if olds else []
    ids = {d: range(d.first_sentence, d.first_sentence + d.sentences)[:5] for d in (*olds, *news)}
    read = sentences.by_id(db, [*chain(*ids.values())])

    texts = {
        one: " ".join(read[key].text for key in keys)[:_MOST_COMPARED] for one, keys in ids.items()
    }
    pairs = alike({old: texts[old] for old in olds}, {new: texts[new] for new in news})
    return [
        Overlap(old, new, 0)
        for old, new in pairs.items()
        if len(texts[old]) >= _TELLING or old.details.year == new.details.year
    ]


def _shared(found: Sequence[Overlap]) -> int:
    return sum(overlap.sentences for overlap in found)


def is_repeat(overlap: Overlap) -> bool:
    return overlap.sentences > _REPEATED * min(overlap.old.sentences, overlap.new.sentences)


def is_same_text(overlap: Overlap) -> bool:
    return overlap.sentences > _REPEATED * max(overlap.old.sentences, overlap.new.sentences)


def makes_up_new(overlap: Overlap) -> bool:
    return overlap.sentences >= _REPEATED * overlap.new.sentences


def covers(heirs: Sequence[Overlap], old: Stored) -> bool:
    return _shared(heirs) >= _REPLACED * old.sentences

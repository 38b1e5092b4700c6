import pytest

from sensedrift.core.finding import folded
from sensedrift.store import finding


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        *(("ışık", "IŞIK"), ("İzmir", "izmir"), ("cœur", "COEUR"), ("d’État", "d'etat")),
        *(("лѣсу", "лесу"), ("Schloß", "ſchloss"), ("λόγος", "ΛΟΓΟΣ")),
    ],
)
def test_lists_and_sentences_are_found_as_people_type(imported, study, store, written, typed):
    assert folded(written) == folded(typed)
    imported({"1850.txt": f"A gold mine {written}. Another gold mine."})
    study.add_targets("gold mine")
    with store.read() as db:
        ids = [key for (key,) in db.execute("SELECT id FROM uses ORDER BY position").fetchall()]
        assert finding.containing(db, ids, typed) == {ids[0]}

import pytest

from sensedrift.core.errors import SensedriftError
from sensedrift.workflows.corpus import companions, family
from sensedrift.workflows.corpus.relatives import relatives
from tests.stored_targets import chosen, stored

FAMILY = (
    "He owned a gold mine. She saw the coal mine. They closed a coal-mine. It was a friend of "
    "mine. He wore a gold chain. She lost her gold chains. He left the mine. We heard the iron "
    "mine owner. They paid the iron mine owner. He found some gold."
)


@pytest.mark.parametrize("at_once", [1, 1000])
def test_compounds_with_one_head_keep_families_and_parts_of_their_own(
    imported, study, store, monkeypatch, at_once
):
    monkeypatch.setattr("sensedrift.workflows.corpus.relatives._HITS_AT_ONCE", at_once)
    imported(
        {"1850.txt": f"{FAMILY} She sold the gold mine. I saw a salt mine. He had a salt mine."}
    )
    study.add_targets(["gold mine", "coal mine"])
    study.prune_family("coal mine", ["salt mine"])
    dataset, gold = chosen(store, "gold mine")
    parts = companions.parts_of([gold, chosen(store, "coal mine")[1]], ["head"])

    found = relatives(store, dataset, parts)
    names = [[relative.name for relative in found[part]] for part in parts]
    assert names == [["coal mine", "salt mine"], ["gold mine"]]
    assert [len(stored(store, relative)) for part in parts for relative in found[part]] == [2, 2, 2]

    heads = companions.constituents(store, dataset, dict.fromkeys(parts, 100))
    texts = [" ".join(use.text for use in stored(store, heads[part])) for part in parts]
    assert ["gold mine" in text for text in texts] == [False, True]
    assert ["coal mine" in text for text in texts] == [True, False]


def test_a_family_has_exactly_two_nouns_and_can_be_pruned(imported, study, store):
    imported({"1850.txt": FAMILY})
    study.add_targets("gold mine")
    assert [row[:3] for row in study.family("gold mine").rows] == [
        ("modifier", "gold", 3),
        ("same modifier", "gold chain", 2),
        ("head", "mine", 5),
        ("same head", "coal mine", 2),
    ]
    dataset, target = chosen(store, "gold mine")
    modifier, head = companions.parts_of([target])
    (relative,) = relatives(store, dataset, [head])[head]
    assert [use.span.word for use in stored(store, relative)] == ["coal mine", "coal-mine"]
    study.prune_family("gold mine", ["coalmine"])
    assert relatives(store, dataset, [head]) == {head: []}
    gold = companions.constituents(store, dataset, {modifier: 10})[modifier]
    assert not any("gold mine" in use.text for use in stored(store, gold))
    assert study.targets().column("target") == ["gold mine"]


def test_a_family_is_revised_whole_or_not_at_all(imported, study, store):
    imported({"1850.txt": FAMILY})
    study.add_targets("gold mine")
    with pytest.raises(SensedriftError, match="'tin mine' is not in the family"):
        family.revised(store, "gold mine", {"coal mine": True, "tin mine": False})
    assert not any(study.family("gold mine").column("pruned"))

    shown = family.revised(store, "gold mine", {"Coal-Mine": True, "gold chain": False}).table()
    assert shown.column("pruned") == [False, False, False, True]
    assert shown == study.family("gold mine")
    family.revised(store, "gold mine", {"coal mine": False}, fewest=3)
    assert not any(study.family("gold mine").column("pruned"))


def test_a_german_family_needs_a_true_split(imported, study):
    text = "Das Trauerspiel ist ein Beispiel. Ein Beispiel sind Kartenspiele und das Kartenspiel."
    text += " Der Trauerspieler sah den Trauerspieler."
    imported({"1850.txt": text}, "de")
    study.add_targets("Trauerspiel")
    assert study.family("Trauerspiel").column("name") == ["Trauer", "Spiel", "Kartenspiel"]


def test_a_family_is_the_same_when_processes_share_its_tagging(compounds, monkeypatch):
    target = compounds.targets().column("target")[0]
    alone = compounds.family(target)
    monkeypatch.setattr("sensedrift.workflows.corpus.relatives._WORTH_PROCESSES", 0)
    monkeypatch.setattr("sensedrift.workflows.corpus.relatives._TAGGED_A_SHARD", 7)
    assert len(alone) > 2 and compounds.family(target) == alone

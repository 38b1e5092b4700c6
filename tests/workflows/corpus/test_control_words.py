import shutil

from sensedrift.store import datasets
from sensedrift.workflows.corpus.control_words import control_words
from tests.stored_targets import stored


def test_control_words_are_nouns_of_both_eras_near_the_frequency_asked_for(imported, store):
    both = "The village slowly saw a window. " * 5 + "A door. " * 40
    imported({"1850.txt": both + "The harbour. " * 10, "1950.txt": both})
    with store.read() as db:
        dataset = datasets.choose(db, None)
    (controls,) = control_words(store, dataset, [(8, 16)], 2)
    shutil.rmtree(store.folder)
    assert control_words(store, dataset, [(2, 8), (8, 16)], 2)[1] == controls
    assert sorted(control.name for control in controls) == ["village", "window"]
    assert len(stored(store, controls[0])) == 10


def test_remembered_control_words_get_their_uses_back_after_other_eras(imported, study):
    imported({f"{year}.txt": f"In {year} he saw a window. " * 5 for year in (1850, 1900, 1950)})
    with study.store.read() as db:
        dataset = datasets.choose(db, None)
    for late in 1950, 1900, 1950, 1950:
        study.set_eras(f"early=1850 late={late}")
        ((control,),) = control_words(study.store, dataset, [(8, 16)], 1)
        assert [use.year for use in stored(study.store, control)] == [1850] * 5 + [late] * 5

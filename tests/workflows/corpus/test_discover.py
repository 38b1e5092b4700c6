import pytest


def test_discover_lists_compounds_that_are_frequent_in_each_era(imported, study):
    early = (
        "He saw the market place. It was a big house. We left Fleet Street. She had a coal fire. "
    )
    late = "He saw the marketplace. It was a big house. We left Fleet Street. It was the season. "
    imported({"1850.txt": early * 3, "1950.txt": late * 6})
    assert len(study.discover()) == 0
    (found,) = study.discover(fewest=3, add=True)
    assert (found["compound"], found["n_early"], found["n_late"]) == ("marketplace", 3, 6)
    assert (found["spelling_shift"], found["spelling"]) == (1, "open → closed")
    assert found["frequency_change"] == pytest.approx(0.1605, abs=1e-4)  # log2(19 / 17)
    assert study.targets().rows == [("marketplace", "market", "place", 9, 3, 6)]


def test_a_word_that_is_sometimes_broken_is_no_compound(imported, study):
    text = "He saw the sorrow. " * 60 + "He saw the sor-row. She saw the daug-hter. " * 2
    imported({"1850.txt": text, "1950.txt": text})
    assert len(study.discover(fewest=2)) == 0


def test_a_few_hyphens_show_where_a_closed_word_divides(imported, study):
    text = "He had a headache. " * 10 + "She had a head-ache. A head, an ache. " * 3
    imported({"1850.txt": text, "1950.txt": text})
    assert study.discover().rows[0][:5] == ("headache", "head", "ache", 13, 13)


def test_a_limit_keeps_the_top_of_the_whole_list(imported, study, monkeypatch):
    monkeypatch.setattr("sensedrift.workflows.corpus.discover._FEWEST_AT_ONCE", 1)
    early = "He saw the coal mines. " * 2 + "It was a bed-room. " * 9 + "She had a coal fire. " * 5
    late = "He saw the coal-mine. " * 8 + "They were bedrooms. " * 7 + "She had a coal fire. " * 2
    imported({"1850.txt": early, "1950.txt": late})
    for order, best in (("frequency", ("bed room", 9, 7)), ("change", ("coal mine", 2, 8))):
        top = study.discover(fewest=2, order=order, limit=1)
        assert top.select(["compound", "n_early", "n_late"]).rows == [best]


def test_discover_searches_again_only_when_the_corpus_has_changed(imported, study):
    def listed():
        stages = []
        table = study.discover(fewest=2, progress=lambda stage, *_: stages.append(stage))
        return bool(stages), table

    imported({f"{year}.txt": f"In {year} he saw a coal fire. " * 2 for year in (1850, 1851, 1950)})
    searched, first = listed()
    assert (searched, listed()) == (True, (False, first))
    study.correct_documents("1851.txt", year=1951)
    assert listed()[1].select(["n_early", "n_late"]).rows == [(2, 4)]
    study.leave_out("1950.txt")
    assert listed()[1].select(["n_early", "n_late"]).rows == [(2, 2)]

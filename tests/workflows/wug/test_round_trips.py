"""What a data set shows must outlast an export, a corpus beside it, and further judgments."""

import pytest

import sensedrift
from tests import wug_data


@pytest.fixture
def study(judged):
    return sensedrift.open(judged.path)


def reimported(study, folder):
    study.export_wug(folder)
    other = sensedrift.open(folder.with_suffix(".duckdb"))
    other.import_wug(folder, language="en")
    return other


def sheet(folder, word, pairs):
    rows = [
        {"identifier1": f"{word}-{one}", "identifier2": f"{word}-{other}", "judgment": 4}
        for one, other in pairs
    ]
    return wug_data.write(folder / "kim.csv", rows)


def test_clusters_of_too_few_judgments_come_back_as_no_senses(unjudged, tmp_path):
    study = sensedrift.open(unjudged.path)
    study.import_wug(sheet(tmp_path, "tree", [(n, n + 1) for n in range(0, 11, 2)]))
    assert reimported(study, tmp_path / "out").graph_stats().column("senses") == [None]


def test_later_judgments_overtake_published_clusters(study, tmp_path):
    other = reimported(study, tmp_path / "out")
    assert other.graph_stats().column("clusters") == ["published:opt"] * 2
    other.import_wug(sheet(tmp_path, "bank", [(0, 11)]))
    other.import_wug(tmp_path / "out")
    assert other.graph_stats().column("clusters") == ["graph", "published:opt"]
    assert other.graph_stats(clusters="published").column("clusters") == ["published:opt"] * 2


def test_published_clusters_outlast_any_number_of_exports_and_their_return(study, tmp_path):
    rows = [{"identifier": f"bank-{n}", "cluster": n % 4} for n in range(12)]
    study.import_wug(wug_data.write(tmp_path / "clusters/opt/bank.csv", rows), name="small")
    study.graph_cluster()
    study.export_wug(tmp_path / "own")
    study.import_wug(tmp_path / "own", name="small")
    assert study.graph_stats("bank", clusters="published").column("senses") == [4]
    for name in "abc":
        study = reimported(study, tmp_path / name)
        study.graph_cluster()
    assert study.graph_stats("bank", clusters="published:published").column("senses") == [4]


def test_a_corpus_beside_judged_uses_adds_none_to_annotate(study, tmp_path):
    def coverage(study):
        return study.graph_progress().select(["uses", "coverage", "advice"]).rows

    before = coverage(study)
    (text := tmp_path / "1850.txt").write_text("A boat lay under the steep bank all that winter.")
    study.import_corpus(text, name="small")
    assert len(study.uses("bank")) == 13
    assert coverage(study) == before == coverage(reimported(study, tmp_path / "out"))


def test_work_on_a_corpus_use_passes_to_its_judged_twin(ran, tmp_path):
    target = "gold mine"
    found = list(ran.uses(target, era="early", limit=3))
    ran.bookmark(target, found[0]["id"])
    ran.rename_sense(target, ran.move_uses(target, found[1]["id"], "new"), "mine")
    ran.exclude(target, uses=found[2]["id"])
    before = ran.senses(target).rows
    rows = [
        {"lemma": target, "identifier": f"u{n}", "date": use["year"], "context": use["text"]}
        | {"indexes_target_token": f"{use['start']}:{use['end']}"}
        for n, use in enumerate(found)
    ]
    assert ran.import_wug(wug_data.write(tmp_path / "uses.csv", rows), name="books").uses == 3
    assert ran.senses(target).rows == before
    assert ran.uses(target, sense="C").column("id") == ["u1"]
    assert (ran.bookmarks().column("text"), ran.excluded(target).column("id")) == (
        [found[0]["text"]],
        ["u2"],
    )


def test_an_export_has_the_eras_that_the_user_set(study, tmp_path):
    years = sorted(set(study.uses("bank").column("year")))
    study.set_eras(f"old={years[0]}-{years[2]} new={years[-3]}-{years[-1]}")
    other, wanted = reimported(study, tmp_path / "out"), ["nodes1", "nodes2", "change_graded"]
    assert other.eras().column("era") == ["old", "new"]
    assert other.graph_stats().select(wanted).rows == study.graph_stats().select(wanted).rows
    assert "imported_grouping" in (tmp_path / "out/data/bank/uses.csv").read_text()


def test_the_overview_counts_all_judgments_whatever_the_clusters_left_out(study):
    before = study.graph_table("overview").rows
    study.graph_cluster("bank", exclude="ann")
    assert study.graph_table("overview").rows == before

import csv
import io
import json
import unicodedata
import zipfile

import pytest

from sensedrift.core.wug.formats.published import stats_files
from sensedrift.workflows.wug.annotators import agreement
from sensedrift.workflows.wug.clustering import cluster_graphs
from sensedrift.workflows.wug.importing import import_wug
from sensedrift.workflows.wug.paper_tables import paper_table
from sensedrift.workflows.wug.reading import human
from sensedrift.workflows.wug.stats import stats
from sensedrift.workflows.wug.studies import graph_study
from tests import wug_data

JSON = ("--format", "json")


def add_contrarian(store, tmp_path):
    rows = [row for row in wug_data.judgments("bank") if row["annotator"] == "ben"]
    rows = [row | {"annotator": "dora", "judgment": 5 - row["judgment"]} for row in rows]
    import_wug(store, wug_data.write(tmp_path / "dora.csv", rows))


def test_cluster_reports_loss_bound_and_proof(cli, judged):
    rows = cli("graph", "cluster", *JSON).json
    assert [(r["target"], r["senses"], r["loss"], r["bound"], r["optimal"]) for r in rows] == [
        ("bank", 2, 0, 0, True),
        ("tree", 1, 0, 0, True),
    ]
    bank = cli("graph", "stats", "bank", *JSON).json[0]
    assert (bank["cluster_freq_dist2"], bank["change_binary_gain"]) == ([3, 3], 1)
    assert bank["change_graded"] == pytest.approx(0.5579230)  # of (1, 0) and (.5, .5)
    assert (bank["coverage"], bank["entropy2"], bank["optimal"]) == (1, 1, True)


def test_threshold_rounds_and_annotators_choose_the_edges(cli, judged):
    def bank(*options):
        return cli("graph", "cluster", "bank", *options, *JSON).json[0]

    assert bank("--threshold", 0.5)["senses"] == 1
    assert bank("--rounds", 1)["edges"] == 11
    assert bank("--exclude", "ann")["edges"] == 55
    assert "Targets clustered with --exclude ann: 1." in stats(judged).notes
    assert "No annotator 'anne'" in cli("graph", "cluster", "--exclude", "anne").err
    assert "no judgments in round 7" in cli("graph", "cluster", "--rounds", 7).err


def test_repeating_the_command_keeps_finished_targets(judged):
    first, stamp = cluster_graphs(judged), judged.stamp()
    assert (cluster_graphs(judged), judged.stamp()) == (first, stamp)


def test_stats_never_rest_on_clusters_that_judgments_have_overtaken(judged, tmp_path):
    cluster_graphs(judged)
    rows = [row for row in wug_data.judgments("tree") if row["identifier1"] == "tree-0"]
    rows = [row | {"annotator": f"new{n}", "judgment": 1} for row in rows for n in range(4)]
    import_wug(judged, wug_data.write(tmp_path / "more.csv", rows))
    table = stats(judged)
    assert table.column("senses") == [2, 2]
    assert table.column("optimal") == [True, None]


def test_check_proposes_the_contrarian_and_exclusion_can_be_undone(cli, judged, tmp_path):
    add_contrarian(judged, tmp_path)

    def status(*options):
        return [row["status"] for row in cli("graph", "check", *options, *JSON).json]

    def alpha():
        return cli("graph", "agreement", "--by", "all", *JSON).json[0]["alpha"]

    assert status() == ["ok", "ok", "ok", "proposed"]
    with_dora = alpha()
    assert status("--apply") == ["ok", "ok", "ok", "excluded"]
    assert with_dora < alpha() == 1
    assert cli("graph", "include", "dora").code == 0
    assert alpha() == with_dora


def test_an_answer_key_makes_control_questions(cli, judged, tmp_path):
    add_contrarian(judged, tmp_path)
    rows = cli("graph", "check", "--key", "ann", "--min-rho", -1, "--min-alpha", -9, *JSON).json
    assert [row["reason"] for row in rows] == ["", "", "", "failed 55 of 55 control questions"]


def test_tables_of_the_papers(cli, judged):
    first, both = cli("graph", "table", "overview", "--rounds", 1, "--rounds", "1-2", *JSON).json
    assert (first["AN"], first["J"], both["E"], both["KRI"]) == (1, 11, 100, 1)
    coverage = paper_table(judged, "coverage")
    assert coverage.column("E") == pytest.approx([100 * 11 / 66, 100])
    assert (coverage.column("J"), coverage.column("added_J")) == ([11, 176], [None, 165])
    assert paper_table(judged, "ratings").rows == [("small", 2, 132, 352, 0, 1.0)]
    tree, bank = paper_table(judged, "relatedness")
    assert (tree["target"], tree["jsd"], bank["jsd"]) == ("tree", 0, pytest.approx(0.5579230))
    ends = [(row, row["identifier1"], row["identifier2"]) for row in wug_data.judgments("bank")]
    across = [row["judgment"] for row, one, other in ends if int(one[5:]) < 6 <= int(other[5:])]
    assert bank["mean_compare"] == pytest.approx(sum(across) / len(across))
    assert "Choose one of: overview" in cli("graph", "table", "all").err


def test_conflicts_are_the_edges_against_the_chosen_clusters(cli, judged, folder):
    assert cli("graph", "conflicts", *JSON).json == []
    labels = [{"identifier": f"bank-{n}", "cluster": int(n > 9)} for n in (0, 9, 10)]
    import_wug(judged, wug_data.write(folder.parent / "clusters/bank.csv", labels))
    rows = cli("graph", "conflicts", "--clusters", "published", *JSON).json
    assert [(r["judgment"], r["cluster1"], r["cluster2"]) for r in rows] == [(1, 0, 0), (4, 0, 1)]
    assert rows[0]["text1"] == "The river *bank* was muddy on day 0."


def test_studies_are_seeded_and_end_where_they_must(cli, judged, tmp_path):
    figure = tmp_path / "robustness.svg"
    noisy = cli("graph", "study", "robustness", "--repeats", 1, "--figure", figure, *JSON).json
    assert (noisy[0]["ari_mean"], noisy[-1]["edges"]) == (1, 66)
    assert noisy == list(graph_study(judged, "robustness", repeats=1))
    assert "% of edges with a random judgment" in figure.read_text()
    errors = graph_study(judged, "convergence", repeats=1)
    assert len(errors) == 20
    assert errors.column("error_high")[2] > errors.column("error_high")[-1] == 0
    assert graph_study(judged, "validity").column("ari_median")[-1] == 1


def test_replicability_compares_sense_sizes_of_two_data_sets(judged, folder, tmp_path):
    halves = [{"identifier": f"bank-{n}", "cluster": n % 2} for n in range(12)]
    wug_data.write(folder / "clusters/opt/bank.csv", halves)
    import_wug(judged, folder, name="again", language="en")
    table = graph_study(
        judged, "replicability", dataset="small", other="again", figure=tmp_path / "r.svg"
    )
    assert table.column("jsd") == pytest.approx([0.2208958, 0])  # of (.75, .25) and (.5, .5)


def published_rows(real_data, name, ending):
    with zipfile.ZipFile(real_data / "wug" / name) as archive:
        (member,) = (path for path in archive.namelist() if ending in path and "misc" not in path)
        return list(csv.DictReader(io.StringIO(archive.read(member).decode()), delimiter="\t"))


@pytest.mark.parametrize("file", ["stats.csv", "stats_groupings.csv"])
def test_dwug_en_statistics_are_reproduced(published, real_data, file):
    ours = {row["target"]: row for row in stats(published("dwug_en.zip"), clusters="published")}
    theirs = published_rows(real_data, "dwug_en.zip", f"opt/{file}")
    assert len(theirs) == 46
    for row in theirs:
        for name in row.keys() - {"lemma", "grouping"}:
            value = row[name] if name == "edgeshares" else json.loads(row[name])
            assert ours[row["lemma"]][name] == pytest.approx(value, abs=1e-9), (row["lemma"], name)


@pytest.mark.parametrize(
    ("name", "fewest"), [("dwug_en.zip", 7500), ("dwug_de.zip", 7100), ("nordiachange_1.zip", 1400)]
)
def test_agreement_files_are_reproduced(published, real_data, name, fewest):
    graphs = [word.graph for word in human(published(name)).words]
    text = dict(stats_files({None: []}, graphs))["stats/stats_agreement.csv"]
    ours = {row["data"]: row for row in csv.DictReader(io.StringIO(text), delimiter="\t")}
    equal = 0
    for row in published_rows(real_data, name, "stats_agreement."):
        own = ours[unicodedata.normalize("NFC", row.pop("data"))]
        for column, value in row.items():
            if value != "nan" and own.get(column):
                assert float(own[column]) == pytest.approx(float(value), abs=1e-9), column
                equal += 1
            elif value != "nan":  # two who never met, or a mean of no correlations
                assert float(value) == 0
                assert column not in own or column == "spr_mean_weighted"
    assert equal >= fewest


def test_dwug_en_agreement_and_coverage_are_reproduced(published):
    (row,) = agreement(published("dwug_en.zip"), by=["all"])
    assert (round(row["alpha"], 6), round(row["rho"], 6)) == (0.631623, 0.548140)
    table = paper_table(published("dwug_en.zip"), "coverage")
    assert table.column("E") == pytest.approx([0.27, 1.69, 2.19, 2.48, 3.18, 5.09], abs=0.0051)
    assert list(map(round, table.column("added_J")[1:])) == [504, 161, 69, 193, 487]


@pytest.mark.parametrize("name", ["dwug_en.zip", "dwug_de.zip", "nordiachange_1.zip"])
def test_no_loss_is_above_the_published_one(published, real_data, store, name):
    import_wug(store, real_data / "wug" / name)
    table, theirs = cluster_graphs(store), stats(published(name), clusters="published")
    assert all(a <= b for a, b in zip(table.column("loss"), theirs.column("loss"), strict=True))
    assert sum(table.column("optimal")) >= 40
    if name == "dwug_en.zip":
        assert sum(table.column("loss")) <= 3045.25


def judgments_by_annotator(cli):
    rows = cli("graph", "check", *JSON).json
    return {row["annotator"]: (row["judgments"], row["status"]) for row in rows}


def test_annotators_are_named_in_any_letter_case(cli, judged):
    assert cli("graph", "cluster", "bank", "--exclude", "ANN", *JSON).json[0]["edges"] == 55
    assert "Targets clustered with --exclude ann: 1." in stats(judged).notes
    assert "ann" not in agreement(judged, exclude=["Ann"]).column("name")
    assert cli("graph", "check", "--key", "Ann").code == cli("graph", "exclude", "Ann").code == 0
    assert judgments_by_annotator(cli)["ann"][1] == "excluded"


def test_a_renamed_annotator_keeps_judgments_exclusion_and_clusters(cli, judged):
    cli("graph", "exclude", "ben")
    cluster_graphs(judged, ["bank"], exclude=["ann"])
    cluster_graphs(judged, ["tree"])
    before = judgments_by_annotator(cli)
    assert cli("graph", "rename", "ann", "Ann").code == 0
    assert cli("graph", "rename", "BEN", "Ben O'Neil").code == 0
    renamed = {"Ann": before.pop("ann"), "Ben O'Neil": before.pop("ben")}
    assert judgments_by_annotator(cli) == before | renamed
    assert "Targets clustered with --exclude Ann: 1." in stats(judged).notes
    assert not any(word.pending for word in human(judged).words)


def test_annotators_are_merged_only_on_request_and_if_both_count(cli, judged, tmp_path):
    add_contrarian(judged, tmp_path)
    cli("graph", "exclude", "dora")
    before = judgments_by_annotator(cli)
    assert "--merge" in cli("graph", "rename", "dora", "ANN").err
    assert "is excluded" in cli("graph", "rename", "dora", "ann", "--merge").err
    assert "needs a name" in cli("graph", "rename", "dora", " ").err
    assert judgments_by_annotator(cli) == before
    cli("graph", "include", "dora")
    query = "SELECT count(*) AS n FROM study_judgments WHERE annotator IN ('ann', 'dora')"
    theirs = cli("sql", query, *JSON).json
    assert cli("graph", "rename", "dora", "ANN", "--merge").code == 0
    assert judgments_by_annotator(cli).keys() == before.keys() - {"dora"}
    assert cli("sql", query, *JSON).json == theirs


def test_stats_name_an_era_without_judged_uses(cli, judged):
    assert not any("No judged use" in note for note in stats(judged).notes)
    assert cli("eras", "set", "old=1", "new=2", "future=2900-2999").code == 0
    assert "No judged use lies in era future. --eras chooses two others." in stats(judged).notes

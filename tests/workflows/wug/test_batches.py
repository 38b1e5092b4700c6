import csv

import pytest

from sensedrift.core.errors import SensedriftError
from sensedrift.store.wug import plans
from sensedrift.workflows.wug import annotators
from sensedrift.workflows.wug.annotation import Sitting
from sensedrift.workflows.wug.exporting import export_batch, export_wug
from sensedrift.workflows.wug.importing import import_wug
from sensedrift.workflows.wug.progress import progress
from sensedrift.workflows.wug.sampling import sample, withdraw_pairs
from sensedrift.workflows.wug.stats import stats
from tests import wug_data
from tests.annotating import sit, stored


@pytest.mark.parametrize("tool", ["durel", "phitag"])
def test_a_batch_goes_out_and_its_judgments_merge_with_their_strategy(planted, tmp_path, tool):
    planted.graph_sample(["gold mine"], strategy="semeval")
    export_batch(planted.store, out := tmp_path / "batch", tool=tool)
    (instances,) = out.glob("*instances*")
    header, *lines = (line.split("\t") for line in instances.read_text().splitlines())
    named = 2 if tool == "durel" else 1
    rows = [dict(zip(header[:named], line, strict=False)) for line in lines]
    wug_data.write(out / "judgments.csv", [row | {"label": 3, "annotator": "x"} for row in rows])
    done = import_wug(planted.store, out)
    assert (done.dataset, done.uses, done.judgments) == ("books", 0, len(rows))
    assert set(stored(planted.store, "strategy, round")) == {("semeval", 1)}
    assert stats(planted.store).column("COMPARE") == [None]
    with pytest.raises(SensedriftError, match="No pairs are waiting"):
        export_batch(planted.store, tmp_path / "again")


def filled_in(folder, **cells):
    """The rows of a batch for the DURel tool, with more cells."""
    text = (folder / "bank_instances.csv").read_text().splitlines()
    return [row | cells for row in csv.DictReader(text, delimiter="\t")]


def test_a_withdrawn_batch_comes_back_with_its_uses_and_own_rounds_as_chosen_pairs(store, folder):
    wug_data.write(folder / "data/bank/judgments.csv", list(wug_data.judgments("bank"))[:20])
    import_wug(store, folder, language="en")
    before = stats(store, ["bank"]).select(["EARLIER", "LATER", "COMPARE"]).rows
    sample(store, ["bank"], strategy="guided", pairs=9)
    export_batch(store, out := folder.parent / "batch")
    assert withdraw_pairs(store) == 9
    wug_data.write(out / "judgments.csv", filled_in(out, annotator="ANN", judgment=2, round=1))
    assert import_wug(store, out).dataset == "small"
    assert stored(store, "annotator, strategy")[-9:] == [("ann", "guided")] * 9
    assert stats(store, ["bank"]).select(["EARLIER", "LATER", "COMPARE"]).rows == before
    assert progress(store).column("waiting") == [0, 0]


def test_a_sheet_may_come_back_half_done_but_must_say_who_judged(unjudged, tmp_path):
    sample(unjudged, ["bank"], pairs=5)
    export_batch(unjudged, tmp_path / "batch")
    rows = filled_in(tmp_path / "batch", Rating="")
    rows[0]["Rating"] = rows[3]["Rating"] = 4
    for name in (
        "bank_instances",
        "eva_bank_instances_annotated",
        "Mappe1",
        "bank",
        "bank_instances_2027-01-07",
    ):
        with pytest.raises(SensedriftError, match="does not say who judged"):
            import_wug(unjudged, wug_data.write(tmp_path / f"{name}.csv", rows))
    done = import_wug(unjudged, wug_data.write(tmp_path / "kim.csv", rows))
    assert "rows with no judgment, left out: 3" in str(done)
    assert stored(unjudged) == [("kim", 4)] * 2
    assert "3 pairs" in export_batch(unjudged, tmp_path / "rest")
    annotators.exclude(unjudged, ["kim"])
    assert "5 pairs" in export_batch(unjudged, tmp_path / "anew")


@pytest.mark.parametrize(
    "name",
    [
        "Kim (1).csv",
        "bank_instances_kim.csv",
        "kim - Copy (2).csv",
        "bank_instances_kim_v2.csv",
        "bank_kim_round2.csv",
    ],
)
def test_a_corrected_sheet_replaces_its_annotators_answers(unjudged, tmp_path, name):
    sample(unjudged, ["bank"], pairs=3)
    export_batch(unjudged, tmp_path / "batch")
    rows = filled_in(tmp_path / "batch", judgment=4)
    import_wug(unjudged, [wug_data.write(tmp_path / f"{who}.csv", rows) for who in ("ben", "kim")])
    rows[0]["judgment"] = 1
    sheet = wug_data.write(tmp_path / name, rows[:2])
    with pytest.raises(SensedriftError, match="is named after 'kim', who judged"):
        import_wug(unjudged, sheet)
    assert stored(unjudged) == [("ben", 4)] * 3 + [("kim", 4)] * 3
    done = import_wug(unjudged, sheet, annotator="Kim")
    assert stored(unjudged) == [("ben", 4)] * 3 + [("kim", 4), ("kim", 4), ("kim", 1)]
    assert done.notes[-1].endswith("replace the same annotator's earlier ones: 1.")


def test_fewer_uses_than_were_sampled_before_can_be_asked_for(unjudged):
    sample(unjudged, ["bank"], pairs=0, per_era=6)
    planned = sample(unjudged, ["bank"], pairs=50, per_era=2)
    assert planned.select(["uses", "pairs"]).rows == [(4, 6)]


def test_two_copies_of_a_sheet_count_once_and_must_agree(unjudged, tmp_path):
    sample(unjudged, ["bank"], pairs=3)
    export_batch(unjudged, tmp_path / "batch")
    rows = filled_in(tmp_path / "batch", judgment=4)
    sheets = [wug_data.write(tmp_path / name, rows) for name in ("kim.csv", "kim (1).csv")]
    import_wug(unjudged, sheets)
    wug_data.write(sheets[1], [rows[0] | {"judgment": 1}])
    with pytest.raises(SensedriftError, match=r"differently in .*kim.csv and .*kim \(1\).csv"):
        import_wug(unjudged, sheets)
    assert stored(unjudged) == [("kim", 4)] * 3


def answered(store, folder, value, name="kim"):
    sheet = wug_data.write(folder / "sheet.csv", filled_in(folder, judgment=value))
    return import_wug(store, sheet, annotator=name)


@pytest.mark.parametrize("withdrawn", [True, False])
def test_a_correction_replaces_answers_to_pairs_that_were_planned_twice(
    unjudged, tmp_path, withdrawn
):
    sample(unjudged, ["bank"], strategy="guided", pairs=5)
    if withdrawn:
        withdraw_pairs(unjudged)
    sample(unjudged, ["bank"], pairs=66)
    export_batch(unjudged, tmp_path / "batch")
    for value in (4, 1):
        answered(unjudged, tmp_path / "batch", value)
    assert stored(unjudged) == [("kim", 1)] * 66


def test_an_older_export_does_not_bring_back_corrected_answers(unjudged, tmp_path):
    sample(unjudged, ["bank"], pairs=3)
    export_batch(unjudged, tmp_path / "batch")
    answered(unjudged, tmp_path / "batch", 4)
    export_wug(unjudged, tmp_path / "old")
    answered(unjudged, tmp_path / "batch", 1)
    done = import_wug(unjudged, tmp_path / "old/data/bank/judgments.csv")
    assert stored(unjudged) == [("kim", 1)] * 3
    assert done.judgments == 0 and done.notes[-1].endswith("which were kept: 3.")


def test_an_answer_to_a_pair_that_a_later_round_asks_again_replaces_nothing(unjudged, tmp_path):
    sample(unjudged, ["bank"], pairs=1)
    export_batch(unjudged, tmp_path / "batch")
    answered(unjudged, tmp_path / "batch", 4)
    with unjudged.write() as db:
        pair = db.execute("SELECT target_id, use1, use2 FROM planned_pairs").fetchall()
        plans.add_pairs(db, pair, "semeval", 2)
    assert answered(unjudged, tmp_path / "batch", 1).notes[-1].endswith("both count: 1.")
    assert stored(unjudged) == [("kim", 4), ("kim", 1)]


def test_merging_two_names_keeps_one_answer_to_each_pair_of_a_round(unjudged, tmp_path):
    sample(unjudged, ["bank"], pairs=3)
    export_batch(unjudged, tmp_path / "batch")
    for name, value in ("kim", 4), ("ben", 3), ("kmi", 1):
        answered(unjudged, tmp_path / "batch", value, name)
    assert annotators.rename(unjudged, "kmi", "kim", merge=True).endswith("later answer: 3.")
    assert stored(unjudged) == [("ben", 3)] * 3 + [("kim", 1)] * 3


def test_pairs_from_a_file_go_out_only_until_they_are_judged(unjudged, tmp_path):
    rows = [{"identifier1": "bank-0", "identifier2": f"bank-{n}"} for n in (1, 2, 3)]
    import_wug(unjudged, wug_data.write(tmp_path / "instances.csv", rows))
    sit(Sitting(unjudged, "ann"), most=1)
    assert "2 pairs" in export_batch(unjudged, tmp_path / "batch", tool="phitag")
    lines = (tmp_path / "batch/instances.tsv").read_text().splitlines()[1:]
    rows = [{"instanceID": line.split("\t")[0], "label": 1} for line in lines]
    assert import_wug(unjudged, wug_data.write(tmp_path / "ben.tsv", rows)).judgments == 2

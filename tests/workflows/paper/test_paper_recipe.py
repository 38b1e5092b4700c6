from collections import Counter

import numpy as np
import pytest

from sensedrift.core.errors import SensedriftError
from sensedrift.core.vectors.encoder import Encoder
from sensedrift.core.vectors.views import View
from sensedrift.store import results, uses
from sensedrift.workflows.corpus.lemmas import lemmatised
from sensedrift.workflows.selection import select
from tests.planted import topic_of


def values(table):
    return {(row["measure"], row["against"]): row for row in table}


def test_vectors_are_normalised_means_of_layers_one_to_four_on_lemmas(compounds, tiny_model):
    run = compounds.run("gold mine", recipe="paper", model=str(tiny_model), k=2, max_uses=6)
    with compounds.store.read() as db:
        target = select(db, "gold mine", None, None).target
        kept = results.arrays(db, run.id, target.id, "vectors")
        found = uses.by_id(db, kept["use_ids"].tolist())
    spans = lemmatised(compounds.store, run.dataset, found)
    assert len(spans) == 6 and all(" be in the gold mine " in span.text for span in spans)
    expected = Encoder(tiny_model).embed(spans, View("word", (1, 2, 3, 4)))
    expected /= np.linalg.norm(expected, axis=1, keepdims=True)
    np.testing.assert_allclose(kept["vectors"], expected, atol=2e-3)
    assert "not adapted" in run.notes[0] and "left out 14 annotated uses" in run.notes[1]


@pytest.mark.parametrize(
    "options",
    [
        {"recipe": "paper"},
        {"recipe": "paper", "vectors": "random"},
        {"recipe": "paper", "vectors": "both", "clustering": "linkage", "text": "surface"},
        {"mode": "heads"},
        {"text": "lemma"},
    ],
    ids=str,
)
def test_every_mixture_of_parts_finds_the_planted_senses(compounds, topic_model, options):
    compounds.run(model=topic_model, controls=0, **options)
    found = values(compounds.evaluate())
    accuracy = found["accuracy", "judgments"]
    assert accuracy["value"] > 0.95 and accuracy["n"] == 6 * 190
    assert accuracy["one_cluster"] == pytest.approx((90 + 94 + 106 + 126 + 154 + 190) / 1140)
    similarity = found["similarity", "judgments"]
    assert similarity["value"] > 0.7 and similarity["n"] == accuracy["n"]
    assert found["v_measure", "human_senses"]["one_cluster"] == pytest.approx(1 / 6)
    assert (
        found["apd", "mu_compare"]["value"] < -0.6 and found["jsd", "annotated_jsd"]["value"] > 0.9
    )


def test_human_measures_are_those_of_the_planted_judgments(compounds, topic_model):
    compounds.run(recipe="paper", model=topic_model, k=8)
    row = next(row for row in compounds.evaluate(by_target=True) if row["target"] == "post office")
    assert row["mu_compare"] == pytest.approx(0.4 * 4 + 0.6 * 1)
    assert row["abs_delta_later"] == pytest.approx(3 * (4 * 6) / 45)
    assert row["jsd"] == pytest.approx(row["annotated_jsd"]) == pytest.approx(0.629, abs=1e-3)


@pytest.mark.parametrize(("mode", "rho"), [("heads", -1), ("modifiers", 1)])
def test_a_mode_is_evaluated_against_its_constituents_rating(compounds, topic_model, mode, rho):
    compounds.run(recipe="paper", model=topic_model, mode=mode, k=8)
    assert values(compounds.evaluate())["apd", "compositionality"]["value"] == pytest.approx(rho)


def test_change_is_not_evaluated_under_other_eras(compounds, topic_model):
    compounds.run(recipe="paper", model=topic_model, k=8)
    assert not any("again" in note for note in compounds.evaluate().notes)
    compounds.set_eras("early=1850-1850 late=1950-1953")
    table = compounds.evaluate()
    assert "accuracy" in table.column("measure") and "apd" not in table.column("measure")
    assert any("eras have moved" in note for note in table.notes)


def test_a_compound_leaves_the_cluster_of_its_head(compounds, topic_model):
    compounds.run(recipe="paper", model=topic_model, mode="heads", k="6-9")
    rows = list(compounds.clusters("gold mine"))
    drawn = Counter()
    for row in rows:
        drawn[row["relation"]] += row["n_early"] + row["n_late"]
    assert drawn == {"compound": 40, "head": 160}
    own = {(r["n_early"], r["n_late"]): r["shared_in"] for r in rows if r["word"] == "gold mine"}
    assert own == {(20, 0): "early", (0, 20): ""}
    assert [(r["k"], r["chosen"]) for r in compounds.silhouettes()] == [
        (k, k == 8) for k in range(6, 10)
    ]
    assert list(compounds.figure("silhouettes").axes[0].lines[0].get_xdata()) == [6, 7, 8, 9]


def test_uses_outside_the_sample_join_the_nearest_cluster_also_after_pruning(
    compounds, topic_model
):
    compounds.run(recipe="paper", model=topic_model, vectors="both", k=8, max_uses=130)
    assert compounds.prune() == 0
    assert compounds.assign().uses == 110
    pairs = {(topic_of(row["text"]), row["sense"]) for row in compounds.uses("post office")}
    assert len(pairs) == len(dict(pairs)) == 2


def test_what_a_run_lacks_is_named(planted, topic_model):
    planted.run(model=topic_model, controls=0)
    with pytest.raises(SensedriftError, match="no judgments"):
        planted.evaluate()
    with pytest.raises(SensedriftError, match="each target by itself"):
        planted.clusters("gold mine")
    with pytest.raises(SensedriftError, match="No target has a head family"):
        planted.run("post office", model=topic_model, mode="head-families")


def test_listings_say_when_a_target_missed_the_sample_or_is_out_of_date(planted, topic_model):
    planted.run(recipe="paper", model=topic_model, k=2, max_uses=2)
    tables = [planted.clusters(name) for name in planted.targets().column("target")]
    assert ["--max-uses" in table.notes[-1] for table in tables] == [not t.rows for t in tables]
    assert not all(table.rows for table in tables)
    (rare,) = (row for row in planted.scores() if row["target"] == "post office")
    assert rare["reason"].startswith("no uses sampled in")
    planted.set_eras("early=1850-1851 late=1950-1951")
    assert "Out of date" in planted.clusters("gold mine").notes[0]


def test_compounds_share_the_uses_of_their_head_in_whatever_order(compounds, topic_model):
    names = ["gold mine", "copper mine"]
    compounds.add_targets(names)
    for order in names, names[::-1]:
        compounds.run(order, recipe="paper", model=topic_model, mode="heads", k="4-6")
    assert compounds.silhouettes(1).rows == compounds.silhouettes(2).rows
    [(drawn, distinct)] = compounds.sql(
        'SELECT count(*), count(DISTINCT (document_id, position, start, "end")) '
        "FROM joint_uses JOIN uses ON id = use_id WHERE run_id = 1"
    ).rows
    assert drawn == distinct > 200
    compounds.set_constituents("gold mine", "gold", "book")
    outdated = {row["target"] for row in compounds.scores() if row["outdated"]}
    assert outdated == {"gold mine"}


def test_a_new_sense_takes_no_letter_of_another_word_s_cluster(compounds, topic_model):
    compounds.run(recipe="paper", model=topic_model, mode="heads", k=8)
    for target in "gold mine", "pocket book":
        before = compounds.clusters(target)
        moved = compounds.uses(target).column("id")[:2]
        assert compounds.move_uses(target, moved, "new") == "I"
        after = compounds.clusters(target)
        assert after.rows == before.rows and "without your edits" in after.notes[-1]

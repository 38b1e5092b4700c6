import csv
import io
import unicodedata
from contextlib import suppress

import networkx as nx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sensedrift.core.errors import SensedriftError
from sensedrift.core.files.sources import walk
from sensedrift.core.wug.formats.files import read_files
from sensedrift.core.wug.formats.lookup import Lookup
from sensedrift.core.wug.formats.reading import read_batch
from sensedrift.core.wug.formats.writing import tsv, wug_files
from sensedrift.core.wug.records import Batch, Judgment, WugUse
from sensedrift.store import datasets, targets
from sensedrift.store.database import Store
from sensedrift.store.wug import records
from sensedrift.workflows.wug import annotators
from sensedrift.workflows.wug.exporting import export_graphml, export_wug
from sensedrift.workflows.wug.importing import import_wug
from sensedrift.workflows.wug.stats import stats
from tests import wug_data
from tests.wug_data import USES_HEADER, write

reusing_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def held(store):
    with store.read() as db:
        chosen = targets.listed(db, datasets.choose(db, None).id)
        return records.everything(db, [target.id for target in chosen])


def read(path):
    return read_batch(read_files(walk([path])), Lookup())[0]


def test_importing_twice_adds_nothing(store, folder):
    first, second = (import_wug(store, folder, language="en") for _ in range(2))
    assert (first.uses, first.judgments) == (24, 352)
    assert (second.uses, second.judgments, second.known_judgments) == (0, 0, 352)


def test_language_comes_from_the_text_and_is_said_aloud(cli, folder):
    assert "took 'en' from their text" in cli("import", "wug", folder).err


def test_second_batch_merges_into_the_data_set_that_has_its_uses(judged, tmp_path):
    rows = (
        "identifier1;identifier2;annotator;judgment\nbank-0;bank-1;dora;-\nbank-0;bank-1;dora;-\n"
    )
    done = import_wug(judged, write(tmp_path / "back.csv", rows))
    assert (done.dataset, done.judgments) == ("small", 2)
    assert [j.value for j in held(judged).judgments if j.annotator == "dora"] == [0, 0]


def test_bad_rows_are_listed_and_nothing_is_stored(store, folder):
    path = folder / "data/tree/judgments.csv"
    write(path, path.read_text() + "tree-0\ttree-1\tann\t5.0\ntree-0\tshrub\tann\t2\n")
    with pytest.raises(SensedriftError) as failure:
        import_wug(store, folder, language="en")
    assert "tree/judgments.csv, line 178: the judgment '5.0'" in str(failure.value)
    assert "line 179: no use has the identifier 'shrub'" in str(failure.value)
    assert not store.exists


def test_files_saved_by_a_spreadsheet_read_alike(folder, tmp_path):
    for path in folder.rglob("*.csv"):
        rows = [line.split("\t") for line in path.read_text().splitlines()]
        text = io.StringIO()
        csv.writer(text, delimiter=";").writerows([["My study"], [], *rows, [""] * 3])
        copy = write(tmp_path / "saved" / path.relative_to(folder), "")
        copy.write_bytes(text.getvalue().encode("utf-16"))
    assert read(tmp_path / "saved") == read(folder)


@pytest.mark.parametrize(
    ("offsets", "cause"), [("5:9", "counts characters from 1: on line 2"), ("5:04:00", "a time")]
)
def test_offsets_of_another_kind_are_refused_with_their_cause(tmp_path, offsets, cause):
    row = f"plane_nn\t\t\t1\ta\t\tThe Planes flew.\t{offsets}\t\n"
    with pytest.raises(SensedriftError, match=cause):
        read(write(tmp_path / "uses.csv", USES_HEADER + row))


def test_decomposed_folder_is_one_target_and_contexts_stay_as_written(tmp_path):
    word = unicodedata.normalize("NFD", "Öl")
    write(tmp_path / word / "uses.csv", f"{USES_HEADER}Öl\t\t \t1\ta\t\tDas {word} brennt\t4:7\t\n")
    (use,) = read(tmp_path).uses
    assert (use.lemma, use.text[use.start : use.end], use.year) == ("Öl", word, None)


def test_judgments_may_name_system_identifiers(tmp_path):
    uses = [row | {"identifier_system": 70 + n} for n, row in enumerate(wug_data.uses("bank"))]
    write(tmp_path / "bank_uses.csv", uses)
    rows = [{"identifier1": 70, "identifier2": 73, "annotator": "a", "judgment": "4.0"}]
    write(tmp_path / "bank_annotations.csv", rows)
    (judgment,) = read(tmp_path).judgments
    assert (judgment.first, judgment.second, judgment.value) == ("bank-0", "bank-3", 4)


def test_gold_senses_are_not_taken_for_judgments(store, folder):
    gold = [{"identifier": f"bank-{n}", "cluster": f"sense{n // 9}"} for n in range(1, 12)]
    write(folder / "clusters/maj_3/bank.csv", [{"identifier": "bank-0", "cluster": "None"}, *gold])
    write(folder / "data/bank/maj_3/judgments.csv", list(wug_data.judgments("bank"))[:5])
    assert import_wug(store, folder, language="en").judgments == 352
    (row,) = stats(store, clusters="gold")
    assert (row["cluster_freq_dist"], row["excluded_nodes"]) == ([8, 3], 1)


def test_export_then_import_loses_nothing(store, folder, tmp_path):
    write(folder / "clusters/opt/tree.csv", [{"identifier": "tree-0", "cluster": 3}])
    write(folder / "clusters/maj_3/bank.csv", [{"identifier": "bank-0", "cluster": "sense1"}])
    write(folder / "data/bank/senses.csv", "identifier_sense\tdescription_sense\nsense1\tshore\n")
    import_wug(store, folder, language="en")
    annotators.exclude(store, ["cem"], reason="asleep")
    export_wug(store, tmp_path / "out", clusters="published")
    copy = Store(tmp_path / "copy.duckdb")
    import_wug(copy, tmp_path / "out", language="en")
    assert held(copy) == held(store)
    assert annotators.check(copy).column("reason") == ["", "", "asleep"]
    assert import_wug(store, tmp_path / "out", name="small").judgments == 0


def test_uses_that_are_set_aside_stay_so_in_a_copy(cli, judged, tmp_path):
    assert cli("targets", "exclude", "bank", "--use", "bank-11").code == 0
    export_wug(judged, tmp_path / "out")
    import_wug(copy := Store(tmp_path / "copy.duckdb"), tmp_path / "out", language="en")
    assert stats(copy).column("cluster_freq_dist") == [[9, 2], [12]]


def test_export_writes_the_published_layout_and_spares_what_is_there(cli, judged, tmp_path):
    out = tmp_path / "out"
    assert cli("export", "wug", out, "--clusters", "graph").code == 0
    assert "bank-11\t1\n" in (out / "clusters/opt/bank.csv").read_text()
    assert "bank\t1_2\t12\t6\t6\t[9, 3]" in (out / "stats/opt/stats_groupings.csv").read_text()
    assert (
        (out / "stats/stats_agreement.csv").read_text().startswith("data\tavg_judgment_no\tkri_f")
    )
    assert "is not empty" in cli("export", "wug", out).err
    assert "from another export" in cli("export", "wug", out, "bank", "--overwrite").err
    assert cli("export", "wug", out, "--overwrite").code == 0
    assert "no model clusters" in cli("export", "wug", tmp_path / "new", "--clusters", "model").err


def test_target_names_cannot_steer_export_paths(store, tmp_path):
    write(tmp_path / "uses.csv", f"{USES_HEADER}../../up\t\t\t1\ta\t\tgo up\t3:5\t\n")
    import_wug(store, tmp_path / "uses.csv", language="en")
    export_wug(store, tmp_path / "deep/out")
    (written,) = (tmp_path / "deep").rglob("uses.csv")
    assert written.parent.parent == tmp_path / "deep/out/data"


def test_graphml_has_clusters_eras_and_weights(judged, tmp_path):
    export_graphml(judged, "bank", tmp_path / "bank.graphml")
    network = nx.read_graphml(tmp_path / "bank.graphml")
    assert [network.nodes["11"][name] for name in ("label", "cluster", "era")] == [
        "bank-11",
        1,
        "2",
    ]
    assert network.edges["0", "11"] == {"weight": 1.0, "conflict": False, "judgments": 3}


texts = st.text(st.characters(exclude_categories=["Cs", "Cc"]) | st.sampled_from("\",;' "))


@reusing_folder
@given(st.lists(st.tuples(texts, texts), min_size=2, max_size=4), texts)
def test_any_context_and_comment_survive_writing_and_reading(tmp_path, sides, comment):
    uses = [
        WugUse("word", f"u{n}", text, len(left), len(left) + 4, 0, len(text))
        for n, (left, right) in enumerate(sides)
        for text in [f"{left}word{right}"]
    ]
    judgment = Judgment("word", "u0", "u1", "ann", 2.0, " ".join(comment.split()))
    for name, text in wug_files(Batch(uses, judgments=[judgment]), {}):
        write(tmp_path / name, text)
    back = read(tmp_path)
    assert [(u.text, u.start, u.end) for u in back.uses] == [(u.text, u.start, u.end) for u in uses]
    assert back.judgments == [judgment]


@settings(reusing_folder, max_examples=150)
@given(st.sampled_from(["uses", "judgments"]), st.data())
def test_damaged_files_are_read_or_refused_with_a_message(tmp_path, damaged, data):
    scraps = st.sampled_from([b"\t", b"\n", b'"', b"\0", b"-", b"9" * 30, b"\xff", b"\r", b":"])
    for kind in ("uses", "judgments"):
        content = bytearray(tsv(list(getattr(wug_data, kind)("bank"))[:12]).encode())
        for _ in range(3 * (kind == damaged)):
            place = data.draw(st.integers(0, len(content)))
            content[place : place + data.draw(st.integers(0, 9))] = data.draw(scraps)
        (tmp_path / f"{kind}.csv").write_bytes(content)
    with suppress(SensedriftError):
        batch = read(tmp_path)
        assert all(use.text[use.start : use.end].strip() for use in batch.uses)
        assert all(0 <= judgment.value <= 4 for judgment in batch.judgments)


@pytest.mark.parametrize(
    ("name", "uses", "judgments"),
    [
        ("dwug_en.zip", 9107, 68887),
        ("dwug_de.zip", 9125, 47979),
        ("nordiachange_1.zip", 875, 14419),
        ("compound_senses.zip", 1800, 0),
        ("durel_flat.zip", 428, 2266),
        ("mixed_scripts.zip", 624, 2507),
        ("phitag", 10, 13),
    ],
)
def test_published_sets_import_as_they_are(published, name, uses, judgments):
    batch = held(published(name))
    assert (len(batch.uses), len(batch.judgments)) == (uses, judgments)


def test_dwug_de_survives_export_and_import(published, store, tmp_path):
    export_wug(published("dwug_de.zip"), tmp_path / "dwug_de")
    import_wug(store, tmp_path / "dwug_de")
    before, after = held(published("dwug_de.zip")), held(store)
    for name, value in vars(before).items():
        assert sorted(map(repr, getattr(after, name))) == sorted(map(repr, value)), name

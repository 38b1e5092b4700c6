from sensedrift.store import datasets
from sensedrift.workflows.corpus import lemmas
from tests.stored_targets import chosen, stored


def test_the_lemma_stream_breaks_at_sentences_and_gaps_and_skips_what_is_left_out(
    imported, study, store
):
    imported({"1850.txt": "Mice ran @ @ @ @ @ home. Go!", "1950.txt": "Left out."})
    study.leave_out("1950")
    with store.read() as db:
        dataset = datasets.choose(db, None)
    (stretch,) = lemmas.lemma_stream(store, dataset)
    words = " ".join(stretch.words[i] if i >= 0 else "|" for i in stretch.ids)
    assert [part.strip() for part in words.split("|") if part.strip()] == [
        "mouse run",
        "home .",
        "go !",
    ]


def test_a_german_compound_has_one_lemma_and_its_head_no_verbs(imported, study, store):
    imported(
        {
            "1850.txt": "Der Bildhauer kam mit den Bildhauern. Sucht mir die besten Reiter aus! "
            "Die Sucht ist groß. Eifersucht auch."
        },
        "de",
    )
    study.add_targets(["Bildhauer", "Eifersucht"])
    dataset, target = chosen(store, "Bildhauer")
    found = stored(store, target)
    assert [span.word for span in lemmas.lemmatised(store, dataset, found)] == ["Bildhauer"] * 2
    assert {row["name"]: row["uses"] for row in study.family("Eifersucht")}["Sucht"] == 1

import pytest

from sensedrift.tui.tabs import TABS

CLUSTERS = str(1 + [tab.title for tab in TABS].index("Clusters"))


async def test_shared_clusters_lead_to_sentences_over_the_silhouette_curve(
    compounds, topic_model, explore
):
    compounds.run(
        ["gold mine", "pocket book"], recipe="paper", model=topic_model, mode="heads", k="2-9"
    )
    async with explore() as user:
        user.app.main.go_to("gold mine")
        await user.settle()
        await user.press(CLUSTERS)
        await user.sees("k = 4")
        assert "● 100%" in user.line("mine head") and "silhouette" in user.screen
        user.app.main.focus_pane("view")
        await user.press("down")
        await user.sees("· 160 uses")


async def test_a_sense_run_says_how_to_get_clusters(ran, explore):
    async with explore() as user:
        await user.press(CLUSTERS)
        await user.sees("choose the recipe paper")


async def test_a_run_is_evaluated_with_the_ratings_just_imported(
    compounds, topic_model, explore, tmp_path
):
    compounds.run(recipe="paper", model=topic_model, k=8)
    (tmp_path / "more.csv").write_text("compound;rating\ngold mine;0,5\nsalt mill;4\n")
    async with explore() as user:
        await user.press("I", "down", "down", "enter")
        await user.type("more.csv")
        await user.press("enter")
        await user.sees("Compounds rated: 2. Targets among them: 1.")
        await user.press("E", "enter")
        await user.sees("balanced_accuracy")
        assert "0.667" in user.line("accuracy") and "compositionality" in user.screen


@pytest.mark.parametrize(
    ("keys", "argv"),
    [
        (["enter", "down", "down"], ["grid", "--k=8", "--dataset=planted"]),
        (
            ["down", "enter", "down", "down", "down"],
            ["adapt", "--steps=8", "--epochs=3.0", "--batch-size=32", "--dataset=planted"],
        ),
    ],
)
async def test_the_forms_check_their_values_and_start_jobs(compounds, explore, keys, argv):
    launched = []

    async def launch(argv):
        launched.append(argv)

    async with explore() as user:
        user.app.launch = launch
        await user.press("I", *keys)
        await user.type("many")
        await user.press("enter")
        await user.sees("'many' is no")
        await user.type("8")
        await user.press("enter")
        await user.settle()
    assert launched == [argv]

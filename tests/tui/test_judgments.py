import time

import pytest

from sensedrift.tui.annotator import Annotator
from sensedrift.tui.handlers import judgments
from sensedrift.tui.tabs import TABS
from sensedrift.workflows.wug import annotators
from sensedrift.workflows.wug.annotation import Sitting
from sensedrift.workflows.wug.importing import import_wug
from sensedrift.workflows.wug.sampling import sample
from tests import wug_data
from tests.tui.conftest import User

GRAPH = str([tab.title for tab in TABS].index("Graph") + 1)


@pytest.fixture
def judged(store, tmp_path):
    folder = wug_data.write_set(tmp_path / "small")
    odd = {"identifier1": "bank-0", "identifier2": "bank-1", "judgment": 1, "comment": "[/] odd"}
    wug_data.write(folder / "more.csv", [odd | {"annotator": name} for name in ("dora", "emil")])
    import_wug(store, folder, language="en")
    return store


def stored(store):
    with store.read() as db:
        return db.execute("SELECT value, comment FROM judgments WHERE annotator = 'kim'").fetchall()


async def choose(user, words):
    await user.press("S")
    await user.type(words)
    await user.press("enter")


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_graph_view_leads_from_a_conflict_to_its_judgments(judged, explore, size):
    async with explore(size) as user:
        await user.press(GRAPH)
        await user.sees("A × A rated 1, yet in one sense")
        assert "100%" in user.line("A 9 uses")
        assert "50%" in user.line("B 3 uses")
        await user.press(*["enter"] * (size[0] > 100), "m", "down", "down")
        await user.sees("○ 1  ● 2")
        await user.press("enter")
        await user.sees("[/] odd")
        assert 'A "steep bank hid the water' in user.screen
        assert "hard, this one" in user.line("ann")


async def test_a_write_leaves_the_cursor_on_its_sentence_in_the_graph_view(judged, explore):
    async with explore() as user:
        await user.press(GRAPH, "enter", "enter", "j", "j", "b")
        await user.sees("★")
        assert user.app.main.sentences.list.cursor == 2


async def test_the_list_of_conflicts_shows_the_target_in_both_texts(judged, explore):
    async with explore((80, 24)) as user:
        await choose(user, "edges in conflict")
        assert user.line("▌").count("bank") == 3 and "*" not in user.line("▌")


async def test_annotators_are_excluded_and_let_back_in_by_key(judged, explore):
    async with explore() as user:
        await choose(user, "check and exclude")
        await user.sees("dora")
        await user.press("space")
        await user.sees("by hand")
        assert annotators.check(judged).column("status")[0] == "excluded"
        await user.press("space")
        await user.sees("Every annotator passes")
        assert "excluded" not in annotators.check(judged).column("status")


async def test_an_annotator_is_renamed_by_key(judged, explore):
    first = annotators.check(judged).column("annotator")[0]
    async with explore() as user:
        await choose(user, "check and exclude")
        await user.sees("dora")
        await user.press("n")
        await user.type("[b]Zoe")
        await user.press("enter")
        await user.sees(f"{first} are now those of [b]Zoe")
    names = annotators.check(judged).column("annotator")
    assert "[b]Zoe" in names and first not in names


async def test_a_slow_table_shows_how_far_it_is_and_stops_when_left(judged, explore, monkeypatch):
    def endless(store, progress, **_):
        for _ in range(6000):
            progress("assessing", 1, 4)
            time.sleep(0.01)
        finished.append(True)

    finished = []
    monkeypatch.setattr("sensedrift.workflows.wug.progress.progress", endless)
    async with explore() as user:
        judgments.progress(user.app)
        await user.glimpses("Assessing… 25%")
        await user.press("escape")
        assert "Targets" in user.screen and not finished


async def test_a_table_that_cannot_be_made_says_why_in_its_place(judged, explore):
    async with explore() as user:
        await user.press("L")
        assert "has no corpus" in user.screen and "Reading…" not in user.screen


async def test_the_menu_samples_and_exports_a_batch(planted, explore, tmp_path):
    async with explore() as user:
        await choose(user, "sample pairs")
        await user.press("enter")
        await user.sees("Pairs to annotate")
        await user.press("escape")
        await choose(user, "export wug")
        await user.press("right", "enter")
        await user.sees("Wrote books-export")
    assert (tmp_path / "books-export/gold mine_instances.csv").read_text().count("\n") == 61


async def test_annotation_hides_the_facts_and_saves_each_key(store, tmp_path, monkeypatch):
    monkeypatch.setenv("SENSEDRIFT_DEBUG", "1")
    import_wug(store, wug_data.write_set(tmp_path / "small", judged=False), language="en")
    sample(store, ["bank"], pairs=1)
    (other := Sitting(store, "dora")).judge(other.next(), 2, "odd")
    async with Annotator(Sitting(store, "kim")).run_test(size=(80, 24)) as pilot:
        user = User(pilot)
        await user.sees("Guidelines")
        await user.press("l")
        await user.sees("Richtlinien")
        await user.press("l", "enter")
        await user.sees("0 judged  1 to go")
        assert user.screen.count("bank") == 2
        assert not any(fact in user.screen for fact in ("185", "198", "dora", "odd", "bank-"))
        await user.press("c")
        await user.type("[b]unsure")
        await user.press("enter", "3")
        await user.sees("every planned pair")
        assert stored(store) == [(3, "[b]unsure")]
        await user.press("u")
        await user.sees("Took back your 3")
        assert stored(store) == []
        await user.press("0")
        await user.sees("1 judged")
        assert stored(store) == [(0, "[b]unsure")]


async def test_a_click_on_the_scale_rates_one_pair(store, tmp_path):
    import_wug(store, wug_data.write_set(tmp_path / "small", judged=False), language="en")
    sample(store, ["bank"], pairs=3)
    async with Annotator(Sitting(store, "kim")).run_test(size=(100, 24)) as pilot:
        user = User(pilot)
        await user.sees("Guidelines")
        await user.press("enter")
        await user.sees("0 judged")
        line = user.line("4 identical")
        place = line.index("identical"), user.screen.splitlines().index(line)
        await pilot.click(offset=place, times=2)
        await user.sees("1 judged")
        await pilot.pause(0.2)
    assert [value for value, _ in stored(store)] == [4]


@pytest.mark.parametrize(("last", "settled"), [("4", True), ("1", False)])
async def test_the_advice_to_stop_takes_the_last_judgment_in(
    store, tmp_path, monkeypatch, last, settled
):
    def advice(self):
        return {*self.graph.edges.weight} == {4}, ""

    monkeypatch.setattr("sensedrift.core.wug.settling.Settledness.advice", advice)
    import_wug(store, wug_data.write_set(tmp_path / "small", judged=False), language="en")
    async with Annotator(Sitting(store, "kim", ["bank"], strategy="random")).run_test() as pilot:
        user = User(pilot)
        await user.sees("Guidelines")
        await user.press("enter")
        for done, key in enumerate(["4", "4", last]):
            await user.sees(f"{done} judged")
            await user.app.screen._upcoming
            await user.press(key)
        await user.sees("3 judged")
        assert ("The senses are settled" in user.screen) == settled


async def test_the_explorer_starts_a_sitting(planted, explore):
    planted.graph_sample(pairs=1)
    async with explore() as user:
        await user.press("a")
        await user.type("kim")
        await user.press("enter")
        await user.sees("Guidelines")
        await user.press("escape")
        await user.sees("1 to go")
        await user.press("4")
        await user.sees("1 judged")
        await user.press("q")
        await user.sees("Targets")
        await user.press("a")
        assert "kim" in user.line("Your name")
    assert stored(planted.store) == [(4, "")]

"""The first use: browsing senses."""

import json
from concurrent.futures import Future

from sensedrift.tui import actions
from sensedrift.tui.tabs import TABS
from sensedrift.tui.widgets import sentences, table
from sensedrift.workflows.parallel import map_shards

SMALL = (80, 24)


def test_every_action_has_a_handler_a_heading_and_a_key_of_its_own():
    keys = [(a.scope, key) for a in actions.ACTIONS for key in a.keys.split()]
    assert len(keys) == len(set(keys))
    assert {action.scope for action in actions.ACTIONS} <= actions.SCOPES.keys()
    named = [action.handler for action in actions.ACTIONS if ":" in action.handler]
    assert all(callable(actions.load(name)) for name in [*named, *(tab.view for tab in TABS)])


async def test_an_empty_store_shows_the_steps_and_is_not_created(explore, store):
    async with explore(SMALL) as user:
        user.matches_snapshot("start")
        await user.press("r")
        assert "There are no targets to run." in user.screen
        assert "Add some with t." in user.screen
        await user.press("enter", "1")
        assert "Import: a file" in user.screen
        await user.press("escape", "?", "tab")
        assert "recommended score" in user.screen
    assert not store.exists and not store.folder.exists()


async def test_from_the_list_to_a_sense_in_one_era_to_a_sentence_in_context(explore, planted):
    async with explore(SMALL) as user:
        user.matches_snapshot("targets")
        await user.press("/")
        await user.type("Gold-M")
        await user.press("enter")
        assert "Targets 1 of 4" in user.screen
        await user.press("enter", "l", "l")
        user.matches_snapshot("uses")
        await user.press("enter", "j", "enter")
        assert "author 1950, Book of 1950 (1950)" in user.screen
        assert "pocket book" in " ".join(user.screen.replace("│", "").split())  # a neighbour
        await user.press("escape", "escape", "escape", "escape")
        assert "Targets 4" in user.screen


async def test_a_pane_that_was_hidden_shows_the_target_now_chosen(explore, planted):
    planted.add_targets(["unheard of"])
    async with explore(SMALL) as user:
        await user.press("enter", "2")
        await user.sees("per million")
        await user.press("escape", "G", "enter")
        assert "unheard of" in user.line("Timeline") and "No sentences here." in user.screen
        await user.press("1")
        assert "No use of it was found." in user.screen


async def test_bars_show_the_planted_shares_and_lead_to_their_sentences(explore, ran):
    async with explore() as user:
        assert "changed" in user.line("▌")
        mining, knowledge = user.line("100%"), user.line("75%")
        assert "25%" in mining and "gained" in knowledge and "1950" in knowledge
        await user.press("enter", "j", "l", "l")
        assert "Sense A · late · 10 uses" in user.screen
        await user.press("2", "j", "j")
        assert "1850s" in user.screen and "Sense B · 1850s · 0 uses" in user.screen
        await user.press("l")
        assert "Sense B · 1900s" in user.screen
        await user.press("3", "m")
        assert "○ early 1850–1859  ● late 1950–1959" in user.screen
        await user.press("enter", "N")
        assert "nearest neighbours" in user.screen and "late · the top 25" in user.screen


async def test_keys_that_arrive_at_once_act_as_if_typed_slowly(explore, ran, patient_keys):
    async with explore() as user:
        user.send(*"/post", "enter", "enter", "j", "n", *"mail", "enter")
        await user.sees("A  mail")
    assert ran.senses("post office").column("label") == ["mail"]


async def test_sorting_filtering_and_the_palette(explore, ran):
    async with explore(SMALL) as user:
        await user.press("s")
        await user.type("target")
        await user.press("enter")
        listed = user.app.main.targets
        assert [row.target for row in listed.rows] == sorted(ran.scores().column("target"))
        await user.press("f")
        await user.type("changed")
        await user.press("enter")
        assert [row.target for row in listed.rows] == ["gold mine"]
        await user.press(":")
        await user.type("go to data")
        await user.press("enter")
        assert "No score: no uses in early." in user.screen


async def test_the_mouse_picks_rows_tabs_and_sort_order(explore, ran):
    async with explore((160, 36)) as user:
        await user.pilot.click(offset=(6, 2))
        await user.pilot.click(offset=(6, 5))
        await user.settle()
        assert (user.app.place.sort, user.app.place.target) == ("target", "pocket book")
        await user.pilot.click(offset=(user.line("2 Time").index("2 Time"), 1))
        await user.sees("per million")
        await user.press("R")
        choice = user.app.screen._inputs["text"]
        await user.pilot.click(choice, offset=(len("● default  ○ surface  ○ l"), 0))
        await user.sees("--text=lemma")


async def test_notes_quotations_and_exports(explore, ran, tmp_path):
    async with explore() as user:
        await user.press("tab", "tab", "/")
        await user.type("AUTHOR 1953")
        await user.press("enter", "n")
        await user.type("figurative?")
        await user.press("enter", "y")
        (mark,) = ran.bookmarks()
        assert (mark["note"], mark["year"]) == ("figurative?", 1953)
        assert user.app.clipboard == f"“{mark['text']}” — author 1953, Book of 1953 (1953)"
        await user.press("x")
        await user.type("found.json")
        await user.press("enter")
        assert [row["year"] for row in json.loads((tmp_path / "found.json").read_text())] == [
            1953
        ] * 4
        await user.press("x")
        await user.type("found.json")
        await user.press("enter")
        assert "exists already" in user.screen
        await user.press("escape", "B")
        assert "figurative?" in user.screen
        await user.press("d", "y")
        assert "No bookmarks yet" in user.screen


async def test_edits_change_shares_and_jsd_at_once_and_can_be_undone(explore, ran):
    async with explore() as user:
        apd = user.line("APD").partition("APD")[2]
        await user.press("enter", "j", "n")
        await user.type("pit")
        await user.press("enter", "m", "enter")
        assert user.line("A  pit").count("100%") == 2
        assert "JSD .00 after 2 edits" in user.screen
        assert user.line("APD").partition("APD")[2].split()[0] == apd.split()[0]
        await user.press("u", "l", "enter", "space", "space", "m", "enter")
        await user.press("m", "down", "enter")
        assert ran.senses("gold mine").column("n_early") == [39, 1]
        await user.press("u", "u", "escape", "s")
        assert ran.senses("gold mine").column("sense") == ["A", "B", "C"]


async def test_a_read_that_ends_at_once_does_not_block_the_next(explore, monkeypatch):
    def at_once(work):
        (done := Future()).set_result(work())
        return done

    def echo(_store, number):
        return number

    async with explore() as user:
        reader, answers = user.app.reader, []
        monkeypatch.setattr(reader._threads, "submit", at_once)
        for number in range(2):
            reader.fetch(user.app.main, answers.append, echo, number)
            await user.settle(patience=20)
        assert answers == [0, 1]


async def test_the_cursor_stays_where_it_went_while_its_list_was_read_again(explore, ran, hold_up):
    async with explore() as user:
        await user.press("enter", "enter", "j")
        pane = user.app.main.sentences
        free = hold_up(sentences, "_read")
        pane.list._uses.clear()
        pane.rearrange()
        pane.list.step(3)
        free.set()
        await user.settle()
        assert pane.list.cursor == 4


async def test_exclusions_keep_the_place_and_are_undone_in_turn_with_edits(explore, ran):
    def state():
        return len(ran.excluded("gold mine")), len(ran.edits("gold mine"))

    async with explore() as user:
        await user.press("enter", "enter", "m", "down", "enter", "j", "j", "j")
        listed = user.app.main.sentences.list
        following = listed.listing.ids[listed.cursor + 1]
        await user.press("delete")
        assert (listed.count, listed.use_id) == (87, following)
        await user.press("space", "space", "delete")
        assert state() == (3, 1)
        for expected in (1, 1), (0, 1), (0, 0):
            await user.press("u")
            assert state() == expected
            assert "This use is gone" not in user.screen


async def test_an_edit_goes_to_the_sense_that_was_seen_or_is_refused(explore, ran, tiny_model):
    async with explore() as user:
        await user.press("enter", "j", "n")
        await user.type("pit")
        ran.run("gold mine", model=str(tiny_model), controls=0, seed=1)
        ran.delete_run(1)
        await user.press("enter")
        assert "has no run 1" in user.screen
    assert len(ran.edits("gold mine")) == 0


async def test_finding_in_a_tab_searches_its_sentences_and_edits_nothing(explore, ran):
    async with explore(SMALL) as user:
        await user.press("enter", "j", *"/s")
        assert user.app.main.sentences.list.sought == "s"
    assert len(ran.edits("gold mine")) == 0


async def test_another_persons_import_does_not_take_the_screen(explore, planted, tmp_path):
    (text := tmp_path / "1850.txt").write_text("A letter.")
    async with explore() as user:
        shown = user.app.dataset
        planted.import_corpus(text, name="letters")
        await user.app.call(lambda _: None)
        await user.settle()
        assert len(user.app.main.desk.datasets) == 2 and user.app.dataset == shown


async def test_after_a_merge_the_cursor_is_on_the_merged_sense(explore, ran):
    ran.split_sense("gold mine", "B")
    async with explore() as user:
        await user.press("enter", "G", "m", "enter")
        assert "Merged C and A into A" in user.screen and "Sense A ·" in user.screen


async def test_a_long_table_is_sorted_and_narrowed_while_keys_still_act(explore, planted, hold_up):
    async with explore() as user:
        await user.press("Q")
        await user.type("SELECT range AS n, 'Gold-Mine ' || range AS name FROM range(5000)")
        await user.press("enter")
        free = hold_up(table, "_arranged")
        user.send("s", "j")
        await user.glimpses("▌  1  Gold-Mine 1")
        assert "Working…" in user.screen
        free.set()
        await user.sees("▌4999  Gold")
        await user.press("/")
        await user.type("goldmine 123")
        assert [row[0] for row in user.app.screen.view.rows] == [*range(1239, 1229, -1), 123]


async def test_work_for_the_app_can_use_worker_processes(explore):
    async with explore() as user:
        assert await user.app.call(lambda _: [*map_shards(abs, [-1, -2], processes=2)]) == [1, 2]


async def test_leaving_an_endless_query_frees_the_store(explore, planted):
    async with explore() as user:
        await user.press("Q")
        await user.type("SELECT sum(hash(range)) FROM range(10000000000000)")
        user.send("enter")
        await user.glimpses("Working…")
        await user.press("escape", "tab", "tab", "b")
        await user.sees("Bookmarked.")


async def test_a_fault_is_a_dialog_and_the_app_goes_on(explore, ran, monkeypatch):
    monkeypatch.delenv("SENSEDRIFT_DEBUG")
    monkeypatch.setattr("sensedrift.workflows.edits.undo", lambda *_, **__: 1 / 0)
    async with explore(SMALL) as user:
        await user.press("u")
        assert "Unexpected ZeroDivisionError" in user.screen and "SENSEDRIFT_DEBUG" in user.screen
        await user.press("enter", "enter")
        assert "75%" in user.screen


async def test_resizing_the_terminal_keeps_the_pane(explore, ran):
    async with explore(SMALL) as user:
        await user.press("enter")
        for size in ((120, 36), SMALL):
            await user.pilot.resize_terminal(*size)
            await user.settle()
            assert user.app.place.pane == "view" and "m merge" in user.screen


async def test_an_earlier_run_that_is_shown_is_not_cut(explore, ran):
    async with explore() as user:
        user.app.place.run = 1
        await user.press("enter", "+")
        assert "Only run 1 is shown" in user.screen
    assert ran.runs().column("run") == [1]

"""The second use: comparing eras, targets and runs."""

import sensedrift
from sensedrift.tui.screens.shifts import ShiftsScreen
from tests import wug_data


async def test_two_eras_side_by_side_and_what_is_new(explore, ran):
    async with explore() as user:
        await user.press("enter", "j", "j", "c")
        assert "No such use in early 1850–1859." in user.screen
        assert "late 1950–1959 · 30 uses" in user.screen
        await user.press("l", "l", "c")
        assert "Sense B · late · 30 uses" in user.screen
        await user.press("w")
        late = user.app.screen.query("EraColumn").last()
        assert set(late.listing.senses) == {1}


async def test_any_pair_of_three_eras(explore, planted, encoder, tiny_model):
    planted.set_eras("early=1850-1859 middle=1900-1901 late=1950-1959")
    planted.run(["gold mine"], model=str(tiny_model), controls=0)
    async with explore() as user:
        await user.press("p")
        await user.type("middle late")
        await user.press("enter")
        assert "middle 1900–1901 ▸ late 1950–1959" in user.screen
        assert user.line("75%").count("75%") == 2
        assert "JSD .00" in user.screen


async def test_the_overview_leads_to_an_era_of_a_target_and_exports_a_figure(
    explore, ran, tmp_path
):
    async with explore((80, 24)) as user:
        await user.press("O")
        assert "A 100% ▸ 25%   B 0% ▸ 75%" in user.screen
        await user.press("X", "down", "right", "enter")
        assert "gold mine" in (tmp_path / "shifts.svg").read_text()
    async with explore((80, 24)) as user:
        assert isinstance(user.app.screen, ShiftsScreen)
        await user.press("j", "l", "l", "enter")
        assert "pocket book" in user.line("Timeline")
        assert "All senses · late · 40 uses" in user.screen


async def test_keys_typed_ahead_wait_for_the_screen_that_is_opening(explore, ran, patient_keys):
    async with explore() as user:
        user.send("O", "j", "l", "enter")
        await user.sees("All senses · early")
        assert user.app.place.target == ran.scores().column("target")[1]


async def test_two_marked_targets_show_together_and_the_sentences_follow_the_focus(explore, ran):
    async with explore() as user:
        await user.press("space", "space", "v", "tab", "j")
        assert "100%" in user.line("50%") and "pocket book · Sense A" in user.screen


async def test_two_runs_show_the_uses_that_moved(explore, ran):
    async with explore() as user:
        await user.press("V")
        assert "has no other run" in user.screen
        await user.press("enter")
        ran.recut("gold mine", -20)
        await user.sees("run 2")
        await user.press("V")
        assert "30 of 80 shared uses lie outside matched senses." in user.screen
        assert "Moved · 30 uses" in user.screen and "B → A" in user.screen


async def test_peoples_senses_beside_the_models(explore, store, tmp_path, encoder, tiny_model):
    study = sensedrift.open(store.path)
    study.import_wug(wug_data.write_set(tmp_path / "small"), language="en")
    study.graph_cluster()
    study.run(["bank"], model=str(tiny_model))
    study.move_uses("bank", study.uses("bank").column("id"), "new")  # one sense against their two
    async with explore() as user:
        await user.press("V")
        await user.sees("3 of 12 shared uses lie outside matched senses.")
        assert "graph clusters" in user.screen and "lent money" in user.screen
    assert "bank" in study.export_figure(tmp_path / "g.svg", "graph", "bank").read_text()

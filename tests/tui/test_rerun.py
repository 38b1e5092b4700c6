"""The third use: quick reruns over a connection that may drop."""

import re
import signal
from contextlib import ExitStack

import pytest

from benchmarks.terminal import Terminal
from sensedrift.tui.place import Place
from sensedrift.workflows import jobs
from sensedrift.workflows.jobs import control


@pytest.fixture
def held_queue(store):
    """A job that stays alive until this is closed, so that the jobs behind it wait."""
    with ExitStack() as held:
        held.enter_context(control.alive(store, control.new_job(store, ["import", "corpus"])))
        yield held
        for job in jobs.listed(store)[1:]:
            if job.active:
                jobs.cancel(store, job.id)
                jobs.wait(store, job.id)


async def test_one_key_repeats_the_last_run_but_not_a_finer_cut(
    explore, ran, tiny_model, held_queue
):
    async with explore() as user:
        await user.press("+")
        assert "2 ▸ 3 senses" in user.screen
        await user.press("space", "r", "r")
        assert "Job 2 is at that already." in user.screen
        argv = ["run", f"--model={tiny_model}", "--dataset=books", "gold mine"]
        assert jobs.get(ran.store, 2).argv == argv
        await user.press("H", "y")
        assert "--granularity=" in user.app.clipboard
        await user.press("d", "y")
        assert ran.runs().column("run") == [1]
        await user.press("G", "enter")
        assert "run 1 only" in user.screen


async def test_settings_are_checked_and_a_job_can_be_cancelled_and_resumed(
    explore, ran, held_queue
):
    with held_queue:
        async with explore((80, 24)) as user:
            await user.press("R", "down", "down", "down")
            await user.type("many")
            await user.press("enter")
            assert "'many' is not a whole number." in user.screen
            await user.type("7")
            await user.press("enter", "J")
            assert "--per-era=7" in jobs.get(ran.store, 2).argv
            await user.press("c")
            await user.sees("cancelled")
            await user.press("r")
            assert jobs.get(ran.store, 2).active
            await user.press("c")
            assert jobs.wait(ran.store, 2).status == "cancelled"


async def test_results_say_when_they_are_out_of_date(explore, ran):
    async with explore() as user:
        ran.set_eras("early=1850-1854 late=1950-1959")
        await user.sees("out of date: r runs it again.")
        assert "The eras or the uses have changed" in user.screen
        assert "outdated" in user.line("pocket book")
        await user.press("2")
        assert "run 1, outdated" in user.line("sensedrift")


async def test_parts_names_its_waiting_job_and_starts_no_second(explore, ran, held_queue):
    async with explore() as user:
        await user.press("7", "enter", "enter")
        await user.sees("Job 2 is queued. It measures")
        await user.press("enter")
        await user.sees("Job 2 is at that already.")
    assert len(jobs.listed(ran.store)) == 2


async def test_parts_offers_no_job_for_an_outdated_result(explore, ran):
    ran.exclude("gold mine", uses=ran.uses("gold mine").column("id")[0])
    async with explore() as user:
        await user.press("7")
        await user.sees("This result is out of date.")
        await user.press("enter", "enter")
    assert jobs.listed(ran.store) == []


async def test_u_takes_back_the_exclusion_of_a_form_before_an_earlier_edit(explore, ran):
    ran.rename_sense("gold mine", "A", "pit")
    before = len(ran.uses("gold mine"))
    async with explore() as user:
        await user.press("F")
        await user.sees("Forms of gold mine")
        await user.press("d", "enter")
        await user.sees("Uses excluded")
        await user.press("escape", "u")
        await user.sees("Undid the exclusion in gold mine.")
    assert (len(ran.uses("gold mine")), len(ran.edits("gold mine"))) == (before, 1)


async def test_the_timeline_reopens_on_its_bar_and_sentence(explore, ran):
    async with explore() as user:
        await user.press("2", "enter", "right", "right", "j", "enter", "j", "j")
        before = user.app.main.sentences.heading, user.app.main.sentences.list.use_id
    assert before[0].startswith("Sense A · 1950s") and before[1]
    async with explore() as user:
        await user.sees(before[0])
        assert user.app.main.sentences.list.use_id == before[1]


async def test_a_page_that_cannot_be_read_closes(explore, ran):
    use = ran.uses("gold mine").column("id")[0]
    ran.bookmark("gold mine", use)
    ran.exclude("gold mine", uses=use)
    async with explore() as user:
        await user.press("B")
        await user.sees("1850")
        listing = user.app.screen
        await user.press("enter")
        await user.sees("This use is excluded")
        await user.press("escape")
        assert user.app.screen is listing


async def test_a_place_that_is_gone_gives_way_to_the_defaults(explore, ran):
    Place("gone", 9, ["then", "now"], "nothing", ["nothing"], tab="Gone", theme="x").save(ran.store)
    async with explore() as user:
        assert "gold mine" in user.line("Timeline") and "75%" in user.screen


def test_the_list_shows_while_a_writer_holds_the_store(ran):
    with Terminal(ran.store.path, (80, 24)) as first:
        first.read_until("pocket book")
    with ran.store.write(), Terminal(ran.store.path, (80, 24)) as second:
        shown = second.read_until(lambda text: "post office" in text and "changed" in text)
    assert "gold mine" in shown


def test_quitting_does_not_wait_for_a_read(ran):
    with ran.store.write(), Terminal(ran.store.path, (80, 24)) as terminal:
        terminal.read_until("Targets")
        terminal.press("q")
        terminal.read_until("\x1b[?1049l")  # the shell's screen is back
        assert terminal.process.wait(60) == 0


def test_a_job_outlives_a_hang_up_and_the_app_reopens_where_it_was(ran, held_queue):
    with held_queue:
        with Terminal(ran.store.path, (80, 24)) as first:
            first.read_until("pocket book")
            first.press("j\r")
            first.read_until("All senses")
            first.press("jjr")
            first.read_until("+1 queued")
            first.read_until(lambda _: Place.load(ran.store).cell == [2, 0])
            assert first.hang_up() in (-signal.SIGHUP, 0, 1)
        assert jobs.get(ran.store, 2).active
        with Terminal(ran.store.path, (80, 24)) as second:
            second.read_until(lambda text: "Sense B · 40 uses" in text and "+1 queued" in text)
            held_queue.close()
            second.read_until("Job 2 (run) is done")
    assert ran.runs().column("status") == ["finished"] * 2


def test_without_colour_an_idle_app_is_silent_and_a_step_sends_two_lines(ran):
    Place(pane="sentences").save(ran.store)
    with Terminal(ran.store.path, (80, 24), {"NO_COLOR": "1"}) as terminal:
        written = terminal.read_until("All senses")
        for _ in range(10):  # The app looks at its store every 1.5 s.
            if not (more := terminal.read_for(1.6)):
                break
            written += more.decode(errors="replace")
        assert more == b""
        codes = {code for run in re.findall(r"\x1b\[([\d;]*)m", written) for code in run.split(";")}
        assert codes <= {"", "0", "1", "2", "4", "7", "39", "49"}
        terminal.press("j")
        step = terminal.read_until("▌") + terminal.read_for(0.3).decode(errors="replace")
        assert len({*re.findall(r"\x1b\[(\d+);\d+H(?=\x1b\[[\d;]*m|[^\x1b])", step)}) == 2


def test_editing_keys_keep_their_order_when_they_arrive_at_once(ran):
    with Terminal(ran.store.path, (80, 24)) as terminal:
        terminal.read_until("pocket book")
        terminal.press("Q")
        terminal.read_until("read-only")
        terminal.press("old\x15SELECT 40 + 3\x7f2\x1b[D0 * 0 + \r")
        terminal.read_until(lambda _: Place.load(ran.store).query)
    assert Place.load(ran.store).query == "SELECT 40 + 0 * 0 + 2"

"""Keys act on what the screen shows."""

from sensedrift.workflows import explain


async def pick(user, key, text):
    await user.press(key)
    await user.type(text)
    await user.press("enter")


async def test_undo_takes_back_the_edit_just_made_to_another_target(explore, ran):
    ran.rename_sense("gold mine", "A", "pit")
    ran.bookmark("pocket book", ran.uses("pocket book").column("id")[0])
    async with explore() as user:
        await user.press("B", "enter", "delete")
        assert len(ran.excluded("pocket book")) == 1
        await user.press("escape", "u")
    assert (len(ran.excluded("pocket book")), len(ran.edits("gold mine"))) == (0, 1)


async def test_the_forms_stay_those_of_a_target_that_leaves_the_filtered_list(explore, ran):
    for target in "gold mine", "pocket book":
        ran.exclude(target, uses=ran.uses(target).column("id")[0])
    async with explore() as user:
        await pick(user, "f", "out of date")
        await user.press("F", "e", "enter", "escape")
        await pick(user, "a", "barn")
    assert "barn" in ran.forms("gold mine").column("form")


async def test_a_tab_that_was_left_does_not_replace_the_sentences(explore, ran, hold_up):
    async with explore() as user:
        free = hold_up(explain, "use_map")
        user.send("3")
        await user.glimpses("Placing the uses")
        user.send("1")
        await user.glimpses("All senses")
        heading = user.app.main.sentences.heading
        free.set()
        await user.settle()
        assert user.app.main.sentences.heading == heading


async def test_marks_in_both_columns_count(explore, ran):
    async with explore() as user:
        await user.press("c", "enter", "enter", "space", "space", "right", "space", "delete")
    assert len(ran.excluded("gold mine")) == 3


async def test_marks_outlast_a_look_at_a_run_without_those_targets(explore, ran, tiny_model):
    ran.run("data bank", model=str(tiny_model), controls=0, seed=2)
    async with explore() as user:
        await user.press("space", "space", "H", "enter", "escape")
        assert user.app.place.marked == ["gold mine", "pocket book"]


async def test_saving_the_eras_keeps_a_restriction_to_two_joint_authors(explore, planted):
    planted.correct_documents("Book of 1850", author="Lee; Ray")
    planted.correct_documents("Book of 1851", author="Lee")
    planted.restrict(authors=["Lee; Ray"])
    async with explore() as user:
        await user.press("e", "enter")
    assert planted.sql("SELECT value FROM restrictions").rows == [("Lee; Ray",)]


async def test_undo_follows_a_target_that_its_edit_took_out_of_the_list(explore, ran):
    ran.rename_sense("pocket book", "A", "wallet")
    async with explore() as user:
        await pick(user, "f", "several senses")
        await user.press("enter", "j", "m", "enter")
        assert user.app.main.needed.target == "pocket book"
        await user.press("u")
    assert (len(ran.edits("gold mine")), len(ran.edits("pocket book"))) == (0, 1)

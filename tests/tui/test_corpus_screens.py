from sensedrift.workflows.corpus import documents, targets

TEXT = "He owned a gold mine. She saw the coal mine. They shut the coal mine. We left [b]it[/]."


async def test_a_study_is_built_from_the_keyboard(explore, store, tmp_path):
    (tmp_path / "novels").mkdir()
    for name in ("1850.txt", "1950.txt", "notes.txt"):
        (tmp_path / "novels" / name).write_text(TEXT)
    async with explore((80, 24)) as user:
        await user.press("i")
        await user.sees("novels/")
        await user.press("down", "down", "enter")
        await user.sees("1850.txt")
        await user.press("enter")
        await user.sees("Language")
        await user.press("enter")
        await user.sees("The files name no language")
        await user.type("en")
        await user.press("enter")
        await user.sees("Undated")
        await user.press("enter", "e")
        await user.sees("early=1850-1859 late=1950-1959")
        await user.type("early=1800-1899 late=1900-1999")
        await user.sees("late 1900–1999: 1 document")
        await user.press("enter")
        await user.sees("early 1800–1899 ▸")
        await user.press("t")
        await user.type("goldmine")
        await user.sees("3 uses: early 1 · late 1")
        assert len(targets.table(store)) == 0
        await user.press("enter")
        await user.sees("Targets 1")

        await user.press("4")
        await user.sees("coal mine")
        await user.press("end", "enter")
        await user.sees("coal mine · 4 uses")
        await user.press("escape", "space")
        await user.sees("pruned")

        await user.press("K")
        await user.sees("Words")
        await user.type("we left")
        await user.press("enter")
        await user.sees("We left [b]it[/].")
        await user.press("escape", "L")
        await user.sees("notes")
        await user.press("c")
        await user.type("1960")
        await user.press("enter")
        await user.sees("1960")
    assert documents.table(store).column("year") == [1850, 1950, 1960]


async def test_the_cursor_stays_on_a_form_that_is_excluded(explore, planted):
    planted.include("gold mine", ["post office"])
    async with explore() as user:
        user.app.main.go_to("gold mine")
        await user.settle()
        await user.press("F")
        await user.sees("Forms of gold mine")
        form = user.app.record["form"]
        await user.press("d", "enter")
        await user.sees("Uses excluded")
        assert (user.app.record["form"], user.app.record["status"]) == (form, "excluded")


async def test_forms_discovery_and_removal(explore, planted):
    async with explore() as user:
        await user.press("d")
        await user.sees("assoc")
        assert "yes" in user.line("post office")
        await user.press("enter")
        await user.sees("found (early")
        await user.press("escape", "m", "down")
        await user.type("1")
        await user.press("enter")
        await user.sees("These are only the first")
        assert user.app.screen.view.count == 1
        await user.press("escape")
        user.app.main.go_to("gold mine")
        await user.sees("88 uses")
        await user.press("F")
        await user.sees("Forms of gold mine")
        await user.press("d", "enter")
        await user.sees("Uses excluded: 88.")
        assert len(planted.uses("gold mine")) == 0
        await user.press("a", "enter")
        assert len(planted.uses("gold mine")) == 88
        await user.press("escape", "escape", "delete", "y")
        await user.sees("Targets 3")
    assert "gold mine" not in planted.targets().column("target")

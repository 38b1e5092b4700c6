"""Whatever users wrote shows as text, and lines up."""

import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

import sensedrift
from sensedrift.core.span import Span
from sensedrift.tui.text import excerpt, fit, keyword_line

ODD = "[/] [laughs] \x1b[31m"
SHOWN = "[/] [laughs] ␛[31m"
_TEXT = st.text("ab 語😀e\u0301[/]\x1b\n", max_size=200)


@given(_TEXT, _TEXT, st.integers(24, 90))
def test_the_target_starts_in_the_same_cell_whatever_stands_before_it(before, after, width):
    span = Span(f"{before}mine{after}", len(before), len(before) + 4)
    line = keyword_line(span, width).plain
    assert cell_len(line) == width and "\x1b" not in line
    assert cell_len(line.partition("mine")[0]) == (width - 12) // 2


@given(_TEXT, _TEXT, st.integers(24, 90), st.integers(2, 4))
def test_an_excerpt_keeps_to_its_room_and_holds_the_target(before, after, width, height):
    span = Span(f"{before} mine {after}", len(before) + 1, len(before) + 5)
    lines = [fit(line, width).plain for line in excerpt(span, width, height)]
    assert len(lines) <= height and "mine" in "".join(lines)


@pytest.fixture
def odd(store, tmp_path, encoder, tiny_model):
    with (tmp_path / "odd.csv").open("w", newline="") as file:
        rows = [
            (year, ODD, f"Its ore 語 {year} gold mine {ODD} or post office {ODD} dug")
            for year in (1850, 1851, 1950, 1951)
        ]
        csv.writer(file).writerows([("year", "author", "text"), *rows])
    study = sensedrift.open(store.path)
    study.import_corpus(tmp_path / "odd.csv", language="en", name="[/][b]")
    study.set_eras("early=1850-1859 late=1950-1959")
    study.add_targets(["gold mine", "post office"])
    for granularity in (0, 1):
        study.run(model=str(tiny_model), controls=0, granularity=granularity)
    for target in ("gold mine", "post office"):
        study.rename_sense(target, "A", ODD)
        study.bookmark(target, study.uses(target).column("id")[0], note=ODD)
    return study


async def test_markup_and_escape_bytes_show_as_text_in_every_view(explore, odd):
    views = [  # The keys there, the view's own text, and the keys back.
        ([], f"A  {SHOWN}", []),
        (["2"], f"A {SHOWN}", []),
        (["3"], f"A {SHOWN}", ["1"]),
        (["c"], "early 1850–1859 · 2 uses", ["c"]),
        (["tab", "tab", "enter"], f"author    {SHOWN}", ["q"]),
        (["N"], "nearest neighbours", ["q"]),
        (["m"], "Move 1 use to", ["escape"]),
        (["w"], "least like", ["q"]),
        (["v", "enter"], "gold mine · All senses", ["q"]),
        (["V", "j"], "matched senses", ["q"]),
        (["U"], "undoes the last", ["q"]),
        (["B"], "Bookmarks and notes", []),
        (["d"], "Delete this note?", ["n", "q"]),
    ]
    async with explore((160, 40)) as user:
        await user.sees("sensedrift  [/][b]")
        for there, own, back in views:
            await user.press(*there)
            await user.sees(own)
            assert SHOWN in user.screen and "\x1b" not in user.screen, own
            framed = [line for line in user.screen.splitlines() if line.startswith(("│", "║"))]
            assert {cell_len(line) for line in framed} <= {160}, own
            await user.press(*back)
        await user.press("Q")
        await user.type("SELECT '[/]'::INT")
        await user.press("enter")
        assert "'[/]'" in user.screen and "Conversion Error" in user.screen

from itertools import combinations

import numpy as np
import pytest

from sensedrift.core.export import figures, plots
from sensedrift.core.records import Era

NAMES = ["Kaiserreich", "Zwischenkriegszeit", "Nachkriegszeit", "Wiedervereinigung", "Gegenwart"]
ERAS = [Era(name, 1900 + 20 * n, 1919 + 20 * n) for n, name in enumerate(NAMES)]
LONG = "a road that is kept up by the state and that anyone may travel on, "
LABELS = {0: LONG + "by land", 1: LONG + "by sea", 2: "Muͤhle"}


def assert_apart_and_on_the_page(figure, texts):
    figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in texts]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(box.x0 >= 0 and box.x1 <= figure.bbox.x1 for box in boxes)


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.parametrize("count", range(1, 6))
def test_bars_have_room_for_long_names_of_eras_and_senses(count, tmp_path):
    headings = [f"{era.label}\n300 of 1,204 uses" for era in ERAS[:count]]
    figure = plots.era_bars("highway", LABELS, headings, [[1 / 3] * count] * 3)
    titles = [axes._left_title for axes in figure.axes]
    names = figure.axes[0].get_yticklabels()
    assert_apart_and_on_the_page(figure, [*titles, *names])
    shown = [" ".join(name.get_text().split()) for name in names]
    assert shown == [f"A: {LABELS[0]}", f"B: {LABELS[1]}", "C: Mühle"]
    figures.save(figure, tmp_path / "bars.pdf")


def test_a_timeline_has_room_for_long_names_of_eras():
    decades = np.arange(1790, 2000, 10)
    counts = np.ones((len(decades), 3), int)
    figure = plots.timeline("highway", decades, (counts[:, 0], "uses"), LABELS, counts, ERAS)
    assert [text.get_text() for text in figure.axes[0].texts] == NAMES
    assert_apart_and_on_the_page(figure, [*figure.axes[0].texts, *figure.legends[0].texts])


def test_no_two_of_the_paper_s_32_clusters_look_alike_on_a_map():
    figure = plots.use_map("", np.zeros((32, 2)), np.arange(32), dict.fromkeys(range(32), "x"), 1)
    looks = {
        (dots.get_facecolor().tobytes(), dots.get_paths()[0].vertices.tobytes())
        for dots in figure.axes[0].collections
    }
    assert len(looks) == 32


def test_a_timeline_tells_32_senses_apart_and_no_use_from_no_text():
    decades, rates = np.arange(1800, 1840, 10), np.array([2, 0, np.nan, 1])
    counts, labels = np.ones((4, 32), int), dict.fromkeys(range(32), "")
    top, shares = plots.timeline("", decades, (rates, "per million"), labels, counts, []).axes
    assert [(text.get_text(), text.get_position()[0]) for text in top.texts] == [("0", 1815)]
    assert len({(bar.get_facecolor(), bar.get_hatch()) for bar in shares.patches}) == 32


def test_the_axis_of_change_starts_at_zero():
    row = plots.ShiftRow("highway", ({0: 1}, {0: 1}), (0.012, 0.013, 0.014), False)
    low, high = plots.shifts("", ["early", "late"], [row]).axes[-1].get_xlim()
    assert low <= 0 < 0.014 <= high

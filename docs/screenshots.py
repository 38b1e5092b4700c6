"""Makes the manual's images again: python docs/screenshots.py [DEMO_STORE]

It works on a copy of that store. With none named, it builds and runs the demo first.
"""

import asyncio
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from rich.cells import cell_len
from rich.color import Color
from rich.style import Style
from textual.strip import Strip

import sensedrift
from sensedrift.core.export.report import tag
from sensedrift.store.database import Store
from sensedrift.tui.app import Explorer

IMAGES = Path(__file__).parent / "images"
HIGHWAY = ["slash", *"high", "enter", "escape", "enter"]
# Image -> the terminal's size, and the keys pressed after the start.
SHOTS = {
    "targets": ((96, 25), []),
    "senses": ((96, 30), [*HIGHWAY, "j", "j"]),
    "explorer": ((150, 38), [*HIGHWAY, "j", "j"]),
    "columns": ((96, 26), [*HIGHWAY, "c", "enter", "z"]),
    "timeline": ((96, 37), [*HIGHWAY, "2", "j", "j", *"hhhhhhhh"]),
    "shifts": ((96, 27), ["O"]),
    "run": ((96, 28), ["space", "space", "R"]),
    "start": ((80, 24), []),
}
_WIDTH, _HEIGHT = 8.4, 18
# Blocks are drawn as rectangles, which no font can leave gaps between: left, top, width, height.
_BLOCKS = {
    **{block: (0, 0, (n + 1) / 8, 1) for n, block in enumerate("▏▎▍▌▋▊▉█")},
    **{block: (0, 1 - (n + 1) / 8, 1, (n + 1) / 8) for n, block in enumerate("▁▂▃▄▅▆▇")},
    **{"▐": (0.5, 0, 0.5, 1), "■": (0, 0.25, 1, 0.5), "━": (0, 0.42, 1, 0.16)},
    **{"╸": (0, 0.42, 0.5, 0.16), "─": (0, 0.47, 1, 0.06), "│": (0.44, 0, 0.12, 1)},
}
_CORNERS = {"╭": (1, 1), "╮": (-1, 1), "╰": (1, -1), "╯": (-1, -1)}
_DRAWN = "".join([*_BLOCKS, *_CORNERS])
# Browsers collapse several spaces into one, so those end a run of text.
_RUNS = re.compile(rf"([{_DRAWN} ])\1*|[^{_DRAWN} ]+( [^{_DRAWN} ]+)*")


def _hex(colour: Color | None) -> str:
    return colour.get_truecolor().hex if colour else "#1c1c1c"


def _box(x: float, y: float, width: float, height: float, fill: str) -> str:
    sizes = f'width="{width * _WIDTH:.1f}" height="{height * _HEIGHT:.1f}"'
    return f'<rect x="{x * _WIDTH:.1f}" y="{y * _HEIGHT:.1f}" {sizes} fill="{fill}"/>'


def _glyphs(text: str, x: int, y: int, ink: str, bold: bool) -> str:
    if box := _BLOCKS.get(text[0]):
        if box[2] == 1:
            return _box(x, y + box[1], len(text), box[3], ink)
        return "".join(_box(x + n + box[0], y + box[1], *box[2:], ink) for n in range(len(text)))
    if corner := _CORNERS.get(text[0]):
        dx, dy = corner[0] * _WIDTH / 2, corner[1] * _HEIGHT / 2
        start = f"M{(x + 0.5) * _WIDTH + dx:.1f} {(y + 0.5) * _HEIGHT}"
        return f'<path d="{start}q{-dx} 0 {-dx} {dy}" fill="none" stroke="{ink}"/>'
    place = {"x": f"{x * _WIDTH:.1f}", "y": f"{y * _HEIGHT + 13.5}", "fill": ink}
    weight = {"font-weight": "bold"} if bold else {}
    length = f"{cell_len(text) * _WIDTH:.1f}"
    return tag("text", text, **place, **weight, textLength=length) if text.strip() else ""


def svg(strips: list[Strip]) -> str:
    """Textual's own screenshots load a font from the web, and leave gaps without it."""
    papers, inks = [], []
    for y, strip in enumerate(strips):
        x = 0
        for text, style, _ in strip.simplify():
            style = style or Style()
            ink, paper = [_hex(style.color), _hex(style.bgcolor)][:: -1 if style.reverse else 1]
            if paper != _hex(None):
                papers.append(_box(x, y, cell_len(text), 1, paper))
            for run in _RUNS.finditer(text):
                inks.append(_glyphs(run[0], x, y, ink, bool(style.bold)))
                x += cell_len(run[0])
    width, height = strips[0].cell_length, len(strips)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" font-size="14" '
        f'viewBox="0 0 {width * _WIDTH:.0f} {height * _HEIGHT}" width="{width * _WIDTH:.0f}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">\n'
        f'<g shape-rendering="crispEdges">{_box(0, 0, width, height, _hex(None))}'
        f"{''.join(papers)}</g>\n{''.join(inks)}\n</svg>\n"
    )


async def shoot(store: Store, name: str) -> None:
    size, keys = SHOTS[name]
    shutil.rmtree(store.folder, ignore_errors=True)  # forget the place
    app = Explorer(store)
    app.use_theme("dark")
    async with app.run_test(size=size) as pilot:
        for key in [*keys, None]:
            await pilot.pause(0.2)
            while app.reader.busy:
                await pilot.pause(0.2)
            if key:
                await pilot.press(key)
        await pilot.pause(0.2)
        (IMAGES / f"{name}.svg").write_text(svg(app.screen._compositor.render_strips()), "utf-8")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        demo = Path(folder) / "demo.duckdb"
        if sys.argv[1:]:
            shutil.copy(sys.argv[1], demo)
        else:
            command = [sys.executable, "-m", "sensedrift", "--store", demo]
            subprocess.run([*command, "demo", "--no-tui"], check=True)
            subprocess.run([*command, "assign", "highway"], check=True)
        for name in SHOTS:
            asyncio.run(shoot(Store(demo.with_name("new") if name == "start" else demo), name))
        figure = IMAGES / "timeline-figure.svg"
        sensedrift.open(demo).export_figure(figure, "timeline", "highway", overwrite=True)


if __name__ == "__main__":
    main()

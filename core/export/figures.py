"""The look that all figures share, and saving them."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from sensedrift.core.export.files import Where, by_suffix, new_file

# Format -> metadata without a date, so that the same figure gives the same bytes.
FORMATS: dict[str, dict[str, None]] = {
    ".svg": {"Date": None},
    ".pdf": {"CreationDate": None},
    ".png": {},
}
PAGE_WIDTH = 6.3
"""Inches: the text width of an ACL paper."""
_STYLE: Any = {
    "font.size": 9,
    "axes.titlesize": 9,
    "figure.titlesize": 10,
    "figure.titleweight": "bold",
    "legend.fontsize": 8,
    "legend.frameon": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "savefig.dpi": 300,
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
    "svg.fonttype": "none",
    "svg.hashsalt": "sensedrift",
    "text.parse_math": False,  # a dollar sign in a label is a dollar sign
}
_TURN = RLock()


@contextmanager
def _styled() -> Iterator[None]:
    with _TURN, matplotlib.rc_context(_STYLE):
        yield


@contextmanager
def drawing(height: float, width: float = PAGE_WIDTH) -> Iterator[Figure]:
    """A figure of that size in inches. Draw inside the block, where the shared style holds."""
    with _styled():
        yield Figure((width, height), layout="constrained")


def save(figure: Figure, path: Where, *, overwrite: bool = False) -> Path:
    """As SVG, PDF or PNG, by the name's ending."""
    metadata = by_suffix(path, FORMATS)
    with new_file(path, overwrite=overwrite) as draft, _styled(), warnings.catch_warnings():
        if draft.suffix.lower() == ".svg":  # the viewer's fonts draw its text
            warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(draft, metadata=metadata)
    return Path(path).expanduser()

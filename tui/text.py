"""Text for the screen. Whatever users or their files wrote goes through `plain`."""

from rich.cells import cell_len
from rich.text import Text
from textual.content import Content

from sensedrift.core.display import printable
from sensedrift.core.records import Era
from sensedrift.core.senses.letters import letter
from sensedrift.core.span import Span
from sensedrift.tui.colours import CONSOLE, sense_style

_EIGHTHS = " ▏▎▍▌▋▊▉"


def plain(text: str, style: str = "") -> Text:
    """One line that shows as written: no markup, no control characters."""
    line = Text(printable(text))
    line.stylize(style)
    return line


def label(text: str) -> Content:
    """The same for Textual's own widgets and for border titles. Line breaks stay."""
    return Content("\n".join(map(printable, text.split("\n"))))


def keyed(message: str) -> Text:
    """Advice in which `backticks` mark a key or a command."""
    return join(*(plain(p, "key" if n % 2 else "muted") for n, p in enumerate(message.split("`"))))


def join(*parts: str | Text, gap: str = "") -> Text:
    """Empty parts are left out."""
    return Text(gap).join(plain(p) if isinstance(p, str) else p for p in parts if p)


def fit(text: str | Text, width: int, *, right: bool = False) -> Text:
    """Exactly `width` cells."""
    line = plain(text[: 4 * width + 1]) if isinstance(text, str) else text.copy()
    spare = width - line.cell_len
    if spare < 0:
        line.truncate(max(width, 0), overflow="ellipsis" if width > 0 else "crop", pad=True)
    elif right:
        line.pad_left(spare)
    else:
        line.pad_right(spare)
    return line


def wrap(text: str | Text, width: int) -> list[Text]:
    return list(join(text).wrap(CONSOLE, max(width, 2)))


def bar(share: float | None, width: int, style: str = "accent") -> Text:
    """A share above zero always shows."""
    share = min(max(share or 0, 0), 1)
    whole, part = divmod(max(round(share * width * 8), share > 0), 8)
    return fit(plain("█" * whole + _EIGHTHS[part].strip(), style), width)


def thin_bar(share: float, width: int, style: str) -> Text:
    """For lists, where full blocks would run together."""
    whole, half = divmod(round(min(max(share, 0), 1) * width * 2), 2)
    return fit(plain("━" * whole + "╸" * half, style), width)


def score(value: float | None, digits: int = 2) -> str:
    """Without the leading zero: .71"""
    if value is None:
        return "–"
    text = f"{round(value, digits) + 0.0:.{digits}f}"
    return text.replace("0.", ".", 1) if text.lstrip("-").startswith("0.") else text


def percent(share: float | None) -> str:
    if share is None:
        return "–"
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def era_heading(era: Era, width: int) -> str:
    """Years that do not fit are left out whole."""
    return era.label if cell_len(era.label) <= width else era.name


def badge(sense: int) -> Text:
    """A sense's letter in its colour. Blank for a use that no run has seen."""
    return plain(letter(sense) if sense >= -1 else " ", sense_style(sense))


def highlighted(span: Span) -> Text:
    text = plain(span.text)
    text.stylize("hit", span.start, span.end)
    return text


def keyword_line(span: Span, width: int) -> Text:
    """The target always starts in the same column, so that a list of them lines up."""
    room = max((width - 12) // 2, 0)
    rest = Span(span.text[span.start : span.end + 4 * width], 0, span.end - span.start)
    return fit(_tail(span.text[: span.start], room), room, right=True) + fit(
        highlighted(rest), width - room
    )


def excerpt(span: Span, width: int, height: int) -> list[Text]:
    """Up to `height` wrapped lines that hold the target."""
    room = max(width * (height - 1) * 2 // 3, width // 3)
    after = cell_len(span.text[span.start : span.start + width * height])
    before = _tail(span.text[: span.start], max(room, (width - 8) * height - after))
    if before.plain.startswith("…") and 0 < (space := before.plain.find(" ")) < 16:
        before = Text("…" + before.plain[space:])  # begin with a whole word
    rest = Span(span.text[span.start : span.end + 2 * width * height], 0, span.end - span.start)
    lines = wrap(before + highlighted(rest), width)
    if len(lines) > height:
        lines[height - 1].rstrip()
        lines[height - 1] = fit(lines[height - 1] + "…", width)
    return lines[:height]


def _tail(text: str, width: int) -> Text:
    """The end of the text, in at most `width` cells."""
    kept = printable(text[-4 * width - 1 :])
    if len(kept) == len(text) and cell_len(kept) <= width:
        return Text(kept)
    # One character more than fits, so that no accent is parted from its letter below.
    start = max(len(kept) - width, 0)
    while start > 0 and cell_len(kept[start:]) < width:
        start -= 1
    while start < len(kept) and (cell_len(kept[start:]) >= width or not cell_len(kept[start])):
        start += 1
    return Text("…" + kept[start:] if width else "")

"""Users' text made safe to put on a terminal."""

_CONTROLS = [*range(0x20), *range(0x7F, 0xA0)]
_DIRECTION_OVERRIDES = [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_BREAKS = "\t\n\v\f\r\x85\u2028\u2029"
_REPLACEMENTS = {
    **dict.fromkeys(_CONTROLS + _DIRECTION_OVERRIDES, "\ufffd"),
    0x1B: "␛",
    **dict.fromkeys(map(ord, _BREAKS), " "),
}


def printable(text: str) -> str:
    """One line with no control characters. The length stays, so offsets still hold."""
    return text if text.isprintable() else text.translate(_REPLACEMENTS)


def cell_text(value: object) -> str:
    """A table's value as people read it."""
    if value is None:
        return "–"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return "<0.001" if 0 < value < 0.0005 else f"{value:.3f}"
    if isinstance(value, list | tuple):
        return ", ".join(map(cell_text, value))
    return printable(str(value))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"

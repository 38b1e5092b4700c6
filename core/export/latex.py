"""A table as LaTeX that compiles and stays on the page, whatever its size and its text."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence

from sensedrift.core.display import cell_text
from sensedrift.core.table import SPAN, Table

_NEEDS = r"% Needs \usepackage{array,booktabs,longtable} and \usepackage[T1]{fontenc}."
# Control characters, which no cell's text holds.
_BOLD, _PLAIN, _BREAK = "\1\2\3"
_BREAKABLE = re.compile(r"[_/]|,(?=\w+=)|[0-9a-f]{8}(?=[0-9a-f])")
_NUMBERED = re.compile(r"^Table \d+: ")  # LaTeX numbers it
_COMMAND = re.compile(r"(?:^|(?<=\. ))[^.]*`sensedrift [^`]*`[^.]*\. ?")
"""A sentence of advice for the terminal."""
_ESCAPES = str.maketrans(
    {
        **{char: f"\\{char}" for char in "&%$#_{}"},
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
        **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"},
        **{'"': r"\textquotedbl{}", "`": r"\textasciigrave{}"},
        **{_BOLD: r"\textbf{", _PLAIN: "}", _BREAK: r"\allowbreak{}"},
        # After the \\ that ends a row, these two would be read as its options.
        **{"[": "{[}", "*": "{*}"},
        "\ufffd": "?",  # LuaTeX takes it for a broken file
        # Text fonts lack these under every engine.
        **{"▸": r"$\triangleright$", "≥": r"$\geq$", "≤": r"$\leq$", "≈": r"$\approx$"},
    }
)
_LIGATURE = re.compile(r"([-,'])(?=\1)")
_GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
_SYMBOL = re.compile(rf"(?<![^\W\d_])[{_GREEK}](?![^\W\d_²])")
# The Unicode engines need none, and a document's own definition counts first.
_STAND_IN = (
    r"\providecommand\standin[2]{\ifdefined\Umathchar\else\ifcsname u8:\detokenize{#1}\endcsname"
    r"\else\expandafter\gdef\csname u8:\detokenize{#1}\endcsname{#2}\fi\fi}"
)
# In characters of \small type on an article's page.
_LINE, _GAP, _NARROWEST_TEXT, _NARROWEST_SENTENCE, _LINES_ON_A_PAGE = 70, 3, 24, 40, 40


def latex_text(table: Table, numeric: Sequence[bool]) -> str:
    """Columns that do not fit go into further tables, with those that name a row again."""
    cells, numeric = _cells(table, numeric)
    title = _escaped(_NUMBERED.sub("", table.title) + "." * bool(table.title))
    notes = [_escaped(_COMMAND.sub("", note).strip()) for note in table.notes]
    caption = " ".join(filter(None, [title, *notes]))
    parts = [*_parts(cells, numeric)]
    # A float would land between the pages of a longtable.
    long = any(_height(cells, widths) > _LINES_ON_A_PAGE for widths in parts)
    lines = []
    for number, widths in enumerate(parts):
        lines += _part(cells, numeric, widths, f"{title} (Continued.)" if number else caption, long)
    body = "\n".join(lines)
    return "\n".join([_NEEDS, *_stand_ins(body), body, ""])


def _cells(table: Table, numeric: Sequence[bool]) -> tuple[list[list[str]], list[bool]]:
    """With the heads as the first row. A use's word is marked, in place of its offsets."""
    cells = [[*map(cell_text, row)] for row in (table.columns, *table.rows)]
    kept = [*range(len(numeric))]
    if table.has_spans:
        text, *ends = map(table.columns.index, SPAN)
        if all(numeric[end] for end in ends):
            kept = [column for column in kept if column not in ends]
            for row, values in zip(cells[1:], table.rows, strict=True):
                own, (start, end) = row[text], (values[column] for column in ends)
                if start is not None and end is not None:
                    row[text] = f"{own[:start]}{_BOLD}{own[start:end]}{_PLAIN}{own[end:]}"
    return [[row[c] for c in kept] for row in cells], [numeric[c] for c in kept]


def _escaped(text: str) -> str:
    written = unicodedata.normalize("NFC", text).translate(_ESCAPES)
    return _SYMBOL.sub(lambda found: _greek(found[0]), _LIGATURE.sub(r"\1{}", written))


def _greek(letter: str) -> str:
    name = unicodedata.name(letter).split()[-1].lower()
    name = name.replace("lamda", "lambda")
    return f"$\\{name.title() if letter.isupper() else name}$"


def _stand_ins(body: str) -> list[str]:
    """pdfLaTeX stops at a character that it has no definition for, such as a long s."""
    rare = sorted(char for char in {*body} if not char.encode("cp1252", "ignore"))
    lines = [rf"\standin{{{char}}}{{{_stand_in(char)}}}%" for char in rare]
    return [f"{_STAND_IN}%", *lines] if rare else []


def _stand_in(char: str) -> str:
    base = "".join(c for c in unicodedata.normalize("NFKD", char) if not unicodedata.combining(c))
    if above := re.fullmatch(r"COMBINING LATIN SMALL LETTER (.)", unicodedata.name(char, "")):
        return rf"\textsuperscript{{{above[1].lower()}}}"
    if base and (base.isascii() or base in _GREEK):
        return _escaped(base)
    return f"[U+{ord(char):04X}]"


def _parts(cells: Sequence[Sequence[str]], numeric: Sequence[bool]) -> Iterator[dict[int, int]]:
    """Each is the widths of its columns. Long texts share the room that the others leave."""
    wanted = [max(map(len, column)) for column in zip(*cells, strict=True)]
    least = [
        w if n else _NARROWEST_SENTENCE if w > 2 * _LINE else min(w, _NARROWEST_TEXT)
        for w, n in zip(wanted, numeric, strict=True)
    ]
    keys = _naming(cells, least)
    parts = [[*keys]]
    for column in range(len(keys), len(wanted)):
        with_p = cells[0][column + 1 : column + 2] == [f"{cells[0][column]}_p"]
        needed = sum(least[c] + _GAP for c in (*parts[-1], *range(column, column + 1 + with_p)))
        is_p = cells[0][column] == f"{cells[0][column - 1]}_p"
        if parts[-1] != keys and needed > _LINE and not is_p:
            parts.append([*keys])
        parts[-1].append(column)
    blank = {c for c in range(len(wanted)) if all(row[c] == cell_text(None) for row in cells[1:])}
    for part in parts[:1] + [p for p in parts[1:] if not {*p} <= blank.union(keys)]:
        spare = _LINE - sum(least[c] + _GAP for c in part)
        lacking = sum(wanted[c] - least[c] for c in part)
        share = min(max(spare, 0) / (lacking or 1), 1)
        yield {c: least[c] + int((wanted[c] - least[c]) * share) for c in part}


def _naming(cells: Sequence[Sequence[str]], widths: Sequence[int]) -> list[int]:
    """The leading columns that tell the rows apart, if they leave room for more. Else the first."""
    for count in range(1, len(widths) + 1):
        if sum(widths[:count]) + count * _GAP > _LINE * 2 / 3:
            break
        if len({tuple(row[:count]) for row in cells}) == len(cells):
            return [*range(count)]
    return [0]


def _height(cells: Sequence[Sequence[str]], widths: Mapping[int, int]) -> int:
    return sum(max(len(row[c]) // (widths[c] + 1) + 1 for c in widths) for row in cells)


def _part(
    cells: Sequence[Sequence[str]],
    numeric: Sequence[bool],
    widths: Mapping[int, int],
    caption: str,
    long: bool,
) -> list[str]:
    """A float cannot break across pages, and a longtable cannot stand in two columns."""
    wrapped = {c for c, width in widths.items() if any(len(row[c]) > width for row in cells)}

    def alignment(column: int) -> str:
        if column in wrapped:
            return rf">{{\raggedright\arraybackslash}}p{{{widths[column] / _LINE:.2f}\linewidth}}"
        return "r" if numeric[column] else "l"

    def cell(text: str, column: int) -> str:
        if numeric[column]:
            return re.sub(r"^-(?=\d)", "$-$", _escaped(text))
        if column in wrapped:
            text = _BREAKABLE.sub(rf"\g<0>{_BREAK}", text)
        return _escaped(text)

    columns = "".join(map(alignment, widths))
    head, *body = (" & ".join(cell(row[c], c) for c in widths) + r" \\" for row in cells)
    top = [r"\toprule", head, r"\midrule"]
    if long:
        return [
            rf"{{\small\begin{{longtable}}{{{columns}}}",
            *(rf"\caption{{{caption}}} \\", *top, r"\endfirsthead", *top, r"\endhead"),
            *(*body, r"\bottomrule", r"\end{longtable}}"),
        ]
    kind = "table*" if sum(widths.values()) + _GAP * len(widths) > _LINE / 2 else "table"
    return [
        *(rf"\begin{{{kind}}}", r"\centering\small", rf"\begin{{tabular}}{{{columns}}}"),
        *(*top, *body, r"\bottomrule", r"\end{tabular}"),
        *(rf"\caption{{{caption}}}", rf"\end{{{kind}}}"),
    ]

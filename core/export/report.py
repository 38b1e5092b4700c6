"""The parts of a self-contained HTML page. It has no scripts and loads nothing."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template

from sensedrift.core.display import cell_text
from sensedrift.core.export.citation import source
from sensedrift.core.export.colours import GREY, sense_colour
from sensedrift.core.export.files import Where, by_suffix, free_path, new_file
from sensedrift.core.records import Use
from sensedrift.core.senses.letters import letter


class Html(str):
    """Markup. Any other value that is put into a tag is escaped."""


def tag(name: str, /, *children: object, **attributes: str) -> Html:
    """`class_` stands for `class`."""
    written = "".join(f' {k.rstrip("_")}="{escape(v)}"' for k, v in attributes.items())
    return Html(f"<{name}{written}>{''.join(map(_markup, children))}</{name}>")


def _markup(value: object) -> str:
    return value if isinstance(value, Html) else escape(cell_text(value))


def table(head: Sequence[object], rows: Iterable[Sequence[object]]) -> Html:
    rows = [*rows]
    numeric = [any(type(row[n]) in (int, float) for row in rows) for n in range(len(head))]

    def line(kind: str, values: Sequence[object]) -> Html:
        cells = zip(values, numeric, strict=True)
        return tag("tr", *(tag(kind, v, class_="number") if n else tag(kind, v) for v, n in cells))

    lines = [line("th", head), *(line("td", row) for row in rows)]
    return tag("div", tag("table", *lines), class_="scroll")


def terms(pairs: Iterable[tuple[str, object]]) -> Html:
    return tag("dl", *(Html(tag("dt", term) + tag("dd", text)) for term, text in pairs))


def share_bar(sense: int, share: float | None) -> Html:
    if share is None:
        return tag("div", None)
    bar = tag("i", style=f"width:{share * 9:.2f}rem;background:{sense_colour(sense)}")
    return tag("div", bar, f"{share:.0%}", class_="share")


def decades(counts: Mapping[int, Mapping[int, int]]) -> Html:
    """Stacked shares, from the counts of each sense by decade."""

    def stack(decade: int, senses: Mapping[int, int]) -> Html:
        total = sum(senses.values())
        parts = [
            tag(
                "i",
                letter(sense) if count >= total / 6 else "",
                style=f"flex:{count} 0 0;background:{sense_colour(sense)}",
                title=f"{letter(sense)}: {count} of {total}",
            )
            for sense, count in senses.items()
            if count
        ]
        return tag("div", tag("div", total or "·"), tag("p", *parts), decade)

    return tag("div", *(stack(*item) for item in counts.items()), class_="decades")


def quotation(use: Use, language: str, sense: int | None = None, note: str = "") -> Html:
    span = use.sentence
    text = (span.text[: span.start], tag("mark", span.word), span.text[span.end :])
    return tag(
        "blockquote",
        tag("b", note if sense is None else letter(sense), " "),
        tag("span", *text, " ", lang=language, dir="auto"),
        tag("small", source(use)),
        style=f"color:{GREY if sense is None else sense_colour(sense)}",
    )


def check_name(path: Where, *, overwrite: bool) -> None:
    """Before the work, so that a refusal comes at once."""
    by_suffix(path, {".html": None, ".htm": None})
    free_path(path, overwrite=overwrite)


def save(title: str, parts: Iterable[Html], path: Where, *, overwrite: bool = False) -> Path:
    page = Template(Path(__file__).with_suffix(".html").read_text(encoding="utf-8"))
    with new_file(path, overwrite=overwrite) as draft:
        written = page.substitute(title=_markup(title), body="\n".join(parts))
        draft.write_text(written, encoding="utf-8")
    return Path(path).expanduser()

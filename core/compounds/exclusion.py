"""Forms that a user has excluded from a target."""

import re
from collections.abc import Iterable, Mapping

from sensedrift.core.corpus.spelling import HYPHENS
from sensedrift.core.span import Span

_JOINT = re.compile(f"[{HYPHENS} ]")


def excluded(spans: Mapping[int, Span], forms: Iterable[str], language: str) -> list[int]:
    """The keys of the spans that are one of the forms or lie inside one, as in *Gold Mine Road*.

    Lower case stands for any letter case, except in a German form: *fällen* is not *Fällen*. A
    phrase that is longer than the span stands for its spellings with and without hyphens too.
    """
    patterns = [(_exact(form, language), _loose(form)) for form in forms]
    return [key for key, span in spans.items() if any(_covers(*both, span) for both in patterns)]


def _exact(form: str, language: str) -> re.Pattern[str]:
    return re.compile(re.escape(form), re.IGNORECASE if form.islower() and language != "de" else 0)


def _loose(form: str) -> re.Pattern[str]:
    text = _JOINT.pattern.join(map(re.escape, _JOINT.split(form)))
    return re.compile(rf"(?<!\w){text}(?!\w)", re.IGNORECASE if form.islower() else 0)


def _covers(exact: re.Pattern[str], loose: re.Pattern[str], span: Span) -> bool:
    return any(
        match[0] != span.word or exact.fullmatch(span.word)
        for match in loose.finditer(span.text)
        if match.start() <= span.start and span.end <= match.end()
    )

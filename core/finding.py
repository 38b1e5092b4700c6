"""What makes no difference when a list is searched as one types, in any language."""

import re
import unicodedata

ALIKE = {
    **{"ſ": "s", "ß": "ss", "œ": "oe", "æ": "ae", "ı": "i", "ς": "σ", "’": "'"},
    **{"ѣ": "е", "і": "и", "ѳ": "ф", "ѵ": "и"},
}
"""Beside case and accents."""
_REPLACEMENTS = ALIKE | dict.fromkeys(" -_", "")
_ACCENT = re.compile("[\u0300-\u036f]")


def folded(text: str) -> str:
    """Also without spaces and hyphens: "Post-Office" finds "post office"."""
    text = _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold())
    for old, new in _REPLACEMENTS.items():  # faster on long text than `translate`
        text = text.replace(old, new)
    return text

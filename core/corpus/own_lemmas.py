"""The marks that taggers put into lemmas: alternatives, and the joints of compounds."""

import re

from sensedrift.core.corpus.spelling import in_modern_letters, start_of_last_part

_JOINT = re.compile(r"(?<=[^\W\d_])[#+](?=[^\W\d_])")


def unmarked(lemma: str, form: str) -> str:
    """*Sonne#Strahl* as *Sonnenstrahl*. Empty where the tagger left a choice: *Fall|Falle*."""
    if "|" in lemma and "|" not in form:
        first, *others = [part for part in lemma.split("|") if part] or [""]
        if not others:
            lemma = first
        elif form.lower().startswith((first + others[0][0]).lower()):
            lemma = "#".join([first, *others])
        else:
            return ""
    *leading, last = _JOINT.split(lemma)
    if not leading or _JOINT.search(form):
        return lemma
    form, stem = in_modern_letters(form), "".join(leading)
    if start := start_of_last_part(form, last):  # which keeps a linking letter or a hyphen
        stem = stem[0] + form[1:start]
    return stem + (last if stem.endswith("-") else last.lower())

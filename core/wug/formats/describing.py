"""What WUG files leave unsaid: their language, and which grouping is the earlier."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean

from sensedrift.core.wug.formats.files import ERA_PLACE
from sensedrift.core.wug.records import WugUse

_SURE = 0.5
_CHARACTERS_A_TARGET = 3000


def language_in_name(name: str) -> str | None:
    """`de` for `dwug_de_sense`."""
    found = re.search(r"wug[_ -]([a-z]{2})(?![a-z])", name.lower())
    return found[1] if found else None


def languages_in_text(uses: Sequence[WugUse]) -> list[str]:
    """The languages that the targets' contexts are clearly in, by falling number of uses."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    contexts = defaultdict(list)
    for use in uses:
        contexts[use.lemma].append(use.text)
    votes: Counter[str] = Counter()
    for texts in contexts.values():
        language, chance = identifier.classify(" ".join(texts)[:_CHARACTERS_A_TARGET])
        if chance >= _SURE and language != "zxx":
            votes[language] += len(texts)
    return [language for language, _ in votes.most_common()]


def groupings_in_order(uses: Sequence[WugUse]) -> list[str]:
    """Earliest first: as stated, else by their years where all have some, else by their names."""
    years: dict[str, list[int]] = {}
    for use in uses:
        if use.grouping:
            years.setdefault(use.grouping, []).extend([use.year] if use.year else [])
    names = sorted(years, key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(20), name.lower()))
    if all(years.values()) and not all(name.isdigit() for name in names):
        names.sort(key=lambda name: fmean(years[name]))
    places = {use.grouping: use.extra.get(ERA_PLACE, "") for use in uses}
    if all(places[name].isdecimal() for name in names):
        names.sort(key=lambda name: int(places[name]))
    return names


def state_order(uses: Sequence[WugUse], eras: Sequence[str]) -> None:
    """Have the uses say the eras' order, unless `groupings_in_order` would find it without."""
    for use in uses:
        use.extra.pop(ERA_PLACE, None)
    guessed = groupings_in_order(uses)
    order = sorted(guessed, key=lambda name: eras.index(name) if name in eras else len(eras))
    for use in uses if order != guessed else ():
        if use.grouping:
            use.extra[ERA_PLACE] = str(order.index(use.grouping) + 1)

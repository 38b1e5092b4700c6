"""Finding the use, pair or target that a row names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sensedrift.core.wug.formats.files import WugFile
from sensedrift.core.wug.formats.problems import UNKNOWN_USE, BadRow
from sensedrift.core.wug.records import UNBIASED, Pair, Spellings, WugUse, tidy_name

Names = dict[str, dict[str, WugUse]]
"""Uses by one kind of identifier, then by target: two targets may number their uses alike."""


class Lookup:
    """The uses, pairs and annotators in the store and in the files read so far."""

    def __init__(
        self,
        uses: Iterable[WugUse] = (),
        pairs: Iterable[Pair] = (),
        annotators: Sequence[str] = (),
    ) -> None:
        self.annotators = Spellings(annotators)
        self.guessed: dict[str, str] = {}
        self.identifiers: Names = defaultdict(dict)
        self._system_identifiers: Names = defaultdict(dict)
        self._instances: dict[str, dict[str, Pair]] = defaultdict(dict)
        self._plans: dict[tuple[str, frozenset[str]], list[Pair]] = defaultdict(list)
        self._lemmas: dict[str, str] = {}
        self.stored = {(use.lemma, use.identifier): use for use in uses}
        for use in self.stored.values():
            self.add_use(use, use.lemma)
        for pair in pairs:
            self.add_pair(pair)

    def add_use(self, use: WugUse, word: str) -> None:
        """`word` is what the name of the use's file or folder calls its target."""
        self.identifiers[use.identifier][use.lemma] = use
        if use.system_identifier:
            self._system_identifiers[use.system_identifier][use.lemma] = use
        # A file of several targets says nothing about the files beside it.
        self._lemmas[word] = use.lemma if self._lemmas.get(word, use.lemma) == use.lemma else ""

    def add_pair(self, pair: Pair) -> None:
        self._instances[pair.instance][pair.lemma] = pair
        if pair.strategy:
            self._plans[pair.lemma, frozenset((pair.first, pair.second))].append(pair)

    def signature(self, file: WugFile) -> str:
        return file.signature(filter(None, set(self._lemmas.values())))

    def lemma(self, file: WugFile) -> str:
        return self._lemmas.get(file.word, "")

    def names(self, mentioned: Sequence[str]) -> Names:
        """The kind of identifier that a file goes by. Both kinds can be small numbers."""
        kinds = (self.identifiers, self._system_identifiers)
        return max(kinds, key=lambda names: sum(name in names for name in mentioned))

    def uses(self, names: Names, wanted: Sequence[str], stated: str, near: str) -> list[WugUse]:
        """Uses of one target: the one `stated` in the row, else the one `near` its file."""
        found = [names.get(name, {}) for name in wanted]
        if stated not in found[0] or stated not in found[-1]:
            stated = self._target(found, wanted, stated, near)
        return [by_lemma[stated] for by_lemma in found]

    def _target(
        self, found: Sequence[dict[str, WugUse]], wanted: Sequence[str], stated: str, near: str
    ) -> str:
        for name, by_lemma in zip(wanted, found, strict=True):
            if not by_lemma:
                raise BadRow(f"{UNKNOWN_USE} '{name}'")
        if stated not in found[0] and tidy_name(stated) in self._lemmas:
            stated = self._lemmas[tidy_name(stated)]
        if stated not in found[0] and stated not in self._lemmas.values():
            written = stated
            stated = near if near in found[0] else _only(found[0].keys() & found[-1], wanted[0])
            if written and stated != near and _letters(written) != _letters(stated):
                raise BadRow(f"'{wanted[0]}' is a use of {stated}, not of {written}")
        for name, by_lemma in zip(wanted, found, strict=True):
            if stated not in by_lemma:
                raise BadRow(f"'{name}' is no use of {stated}")
        return stated

    def instance(self, name: str, lemma: str) -> Pair:
        if not (found := self._instances.get(name)):
            raise BadRow(f"no pair has the instance identifier '{name}'")
        return found.get(lemma) or found[_only(found, name)]

    def asked_once(self, lemma: str, first: str, second: str) -> bool:
        return len({p.round for p in self._plans.get((lemma, frozenset((first, second))), ())}) == 1

    def plan(self, lemma: str, first: str, second: str, round: int | None) -> Pair | None:
        """How sensedrift came to ask about a pair, if it did. A file may count its own rounds."""
        if not (plans := self._plans.get((lemma, frozenset((first, second))))):
            return None
        if stated := [plan for plan in plans if plan.round == round]:
            return stated[0]
        # An answer serves every round that asked, so a random draw counts whenever it was made.
        plans = [plan for plan in plans if not plan.withdrawn] or plans
        chosen = max(plans, key=lambda plan: (plan.strategy in UNBIASED, plan.round or 0))
        return replace(chosen, round=max(plan.round or 0 for plan in plans) or None)

    def round_of(self, instance: str, lemma: str) -> int | None:
        """That in which sensedrift gave a pair this identifier."""
        pair = self._instances.get(instance, {}).get(lemma)
        return pair.round if pair and pair.strategy else None


def _letters(lemma: str) -> str:
    """Equal for `plane_nn` and `Plane`, and for `gold-mine` and `gold mine`."""
    return re.sub(r"_[a-z]{2}$|[\W_]", "", tidy_name(lemma).casefold())


def _only(lemmas: Iterable[str], name: str) -> str:
    found = sorted(lemmas)
    if not found:
        raise BadRow("the two uses belong to different targets")
    if len(found) > 1:
        raise BadRow(f"'{name}' could belong to {found[0]} or {found[1]}: add a lemma column")
    return found[0]

"""A target's forms: which matched and how often, and the user's corrections."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sensedrift.core.compounds.measures import per_million
from sensedrift.core.corpus.spelling import SPELLINGS, spelling_of
from sensedrift.core.errors import SensedriftError
from sensedrift.core.records import Dataset, Target
from sensedrift.core.table import Table
from sensedrift.store import datasets, documents, eras, matches, targets
from sensedrift.store.database import Connection, Store
from sensedrift.store.uses import named
from sensedrift.workflows.corpus.targets import corpus_of
lazy from sensedrift.workflows.corpus.collecting import collect


def _chosen(db: Connection, target: str, dataset: str | None) -> tuple[Dataset, Target]:
    chosen = datasets.choose(db, dataset)
    return chosen, targets.choose(db, chosen, [target])[0]


def target_named(store: Store, target: str, dataset: str | None = None) -> Target:
    with store.read() as db:
        return _chosen(db, target, dataset)[1]


def _tidied(values: Sequence[str]) -> list[str]:
    return [" ".join(value.split()) for value in values]


def table(store: Store, target: str, dataset: str | None = None) -> Table:
    """The forms that matched, with their uses in each era, and those added or excluded."""
    with store.read() as db:
        chosen, own = _chosen(db, target, dataset)
        names = [era.name for era in eras.listed(db, chosen.id)]
        counts, said = matches.form_counts(db, own.id), matches.forms(db, [own.id]).get(own.id, {})
        left_out = len(matches.excluded(db, own.id))
    by_form: dict[str, Counter[str | None]] = defaultdict(
        Counter, {form: Counter() for form in said}
    )
    for form, era, count in counts:
        by_form[form][era] += count
    status = {form: "added" if included else "excluded" for form, included in said.items()}
    rows = [
        (form, spelling_of(form), uses.total(), *(uses[name] for name in names), status.get(form))
        for form, uses in sorted(by_form.items(), key=lambda item: (-item[1].total(), item[0]))
    ]
    columns = ("form", "spelling", "uses", *(f"n_{name}" for name in names), "status")
    notes = [f"Uses excluded: {left_out:,}."] if left_out else []
    return Table(f"Forms of {own.name}", columns, rows, notes)


def excluded_uses(store: Store, target: str, dataset: str | None = None) -> Table:
    """The uses that the user has excluded, one by one or by their form."""
    with store.read() as db:
        _, own = _chosen(db, target, dataset)
        columns = ("id", "year", "text", "start", "end", "by")
        return Table(f"Excluded from {own.name}", columns, matches.excluded(db, own.id))


def exclude(
    store: Store,
    target: str,
    forms: Sequence[str] = (),
    uses: Sequence[str] = (),
    dataset: str | None = None,
) -> Table:
    """Leave out forms, longer phrases such as *Gold Mine Road*, or single uses by their id."""
    return _correct(store, target, forms, uses, dataset, included=False)


def include(
    store: Store,
    target: str,
    forms: Sequence[str] = (),
    uses: Sequence[str] = (),
    dataset: str | None = None,
) -> Table:
    """Add forms, such as an old spelling, or take back the exclusion of forms or uses."""
    return _correct(store, target, forms, uses, dataset, included=True)


def _correct(
    store: Store,
    target: str,
    forms: Sequence[str],
    uses: Sequence[str],
    dataset: str | None,
    included: bool,
) -> Table:
    forms, uses = _tidied(forms), _tidied(uses)
    if not (forms or uses) or not all(any(map(str.isalnum, form)) for form in forms):
        raise SensedriftError("No form or use was named.", "Name forms, or uses with --use.")
    with store.write() as db:
        chosen, own = _chosen(db, target, dataset)
        said = matches.forms(db, [own.id]).get(own.id, {})
        for form in forms:
            undoes = said.get(form, included) != included
            if not (included or undoes or matches.written_as(db, own.id, [form])):
                raise SensedriftError(
                    f"No use of '{own.name}' is written '{form}'.",
                    "`sensedrift targets forms` lists the forms. Capitals must match.",
                )
            matches.set_form(db, own.id, form, None if undoes else included)
        matches.set_uses(db, own.id, named(db, own.id, uses, excluded=True), included)
        matches.apply_exclusions(db, [own.id])
        search = forms and documents.any_in(db, chosen.id)
    if search:
        collect(store, chosen, [own])
    if not included and (added := [form for form in forms if said.get(form)]):
        with store.read() as db:  # Those that match without being added are yet to be excluded.
            left = [form for form in added if matches.written_as(db, own.id, [form])]
        if left:
            return exclude(store, own.name, left, dataset=chosen.name)
    return table(store, own.name, chosen.name)


def split(store: Store, target: str, modifier: str, head: str, dataset: str | None = None) -> Table:
    """Correct a compound's modifier and head. Two empty ones make it a plain word."""
    with store.write() as db:
        chosen, own = _chosen(db, target, dataset)
        modifier, head = _tidied([modifier or "", head or ""])
        own = replace(own, modifier=modifier or None, head=head or None)
        targets.set_constituents(db, own)
        search = documents.any_in(db, chosen.id)
    if search:
        collect(store, chosen, [own])
    return table(store, own.name, chosen.name)


def frequency(store: Store, target: str, dataset: str | None = None, by: str = "decade") -> Table:
    """Uses per million tokens and the share of each spelling, by `decade`, `year` or `era`."""
    if by not in documents.PERIODS:
        raise SensedriftError(f"'{by}' is no period.", f"Use {', '.join(documents.PERIODS)}.")
    with store.read() as db:
        chosen, own = _chosen(db, target, corpus_of(db, dataset).name)
        sizes = documents.sizes(db, chosen.id, by)
        if set(sizes) == {None}:  # a corpus with groupings and no dates
            by, sizes = "era", documents.sizes(db, chosen.id, "era")
        periods = [era.name for era in eras.listed(db, chosen.id)] if by == "era" else list(sizes)
        counts = matches.period_counts(db, own.id, documents.PERIODS[by])
        notes = documents.restriction_notes(db, chosen.id)
    spelled: dict[object, Counter[str]] = defaultdict(Counter)
    for period, form, count in counts:
        spelled[period][spelling_of(form)] += count
    rows = []
    for period in filter(None, periods):
        tokens, uses = sizes.get(period, (0, 0))[1], spelled[period].total()
        shares = (spelled[period][spelling] / uses if uses else None for spelling in SPELLINGS)
        rows.append((period, uses, tokens, per_million(uses, tokens), *shares))
    columns = (by, "uses", "tokens", "per_million", *SPELLINGS)
    return Table(f"Frequency of {own.name}", columns, rows, notes)

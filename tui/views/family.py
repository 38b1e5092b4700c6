"""A compound's modifier and head, and the compounds that share either."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rich.text import Text

from sensedrift.core.display import counted
from sensedrift.core.errors import SensedriftError
from sensedrift.core.progress import silent
from sensedrift.core.table import Table
from sensedrift.store.database import Store
from sensedrift.tui.corpus.concordance import ConcordanceScreen
from sensedrift.tui.reading import Stopped, Watch
from sensedrift.tui.tabs import Shown
from sensedrift.tui.text import bar, join, keyword_line, plain
from sensedrift.tui.widgets.grid import GAP, Column, Grid
from sensedrift.tui.widgets.sentences import Listing
lazy from sensedrift.workflows.corpus.family import Family, Member, basis, load, set_pruned
lazy from sensedrift.workflows.corpus.targets import add_targets

_EXAMPLE_ROOM = 36


def _basis(store: Store, dataset: str) -> str:
    return basis(store, dataset)


def _prune(store: Store, family: Family, member: Member) -> None:
    set_pruned(store, family.target, [member.name], not member.pruned)


class FamilyView(Grid["Member"]):
    scopes: Sequence[str] = ("family", "list")
    reads_while_hidden = True
    _family: Family | None = None
    _read_for: object = None
    _corpus: str | None = None
    _watch: Watch | None = None

    def show_target(self, shown: Shown) -> None:
        uses = shown.senses.uses
        self.explorer.main.sentences.show_uses(shown.target, Listing(uses.id, uses.sense))
        # Finding a family takes a moment, so other writes to the store do not start it again.
        state = (shown.senses.target, shown.senses.eras, len(uses.id))
        if state != self._read_for:
            self._read_for = state
            self._find(shown)
        self.explorer.reader.fetch(self, partial(self._follow_corpus, shown), _basis, shown.dataset)

    def _follow_corpus(self, shown: Shown, corpus: str) -> None:
        before, self._corpus = self._corpus, corpus
        if before not in (None, corpus):
            self._find(shown)

    def _find(self, shown: Shown) -> None:
        self._family, self.empty = None, "Finding the family…"
        self.fill([])
        self._stop()
        self._watch = Watch(self._tell)
        self.explorer.reader.recall(self, self._show, self._load, shown.target, shown.dataset)

    def on_unmount(self) -> None:
        self._stop()

    def _stop(self) -> None:
        if self._watch:
            self._watch.stop()

    def _load(self, store: Store, target: str, dataset: str) -> Family | SensedriftError:
        try:
            return load(store, target, dataset, progress=self._watch or silent)
        except Stopped:
            raise
        except SensedriftError as error:  # a plain word or no corpus: the view says so itself
            return error

    def _tell(self, progress: str) -> None:
        if self._family is None:
            self.empty = progress
            self.repaint()

    def _show(self, found: Family | SensedriftError) -> None:
        if isinstance(found, SensedriftError):
            hint = "\n`F`, then `p`, names a compound's parts." if "family" in found.message else ""
            self._family, self.empty = None, found.message + (hint or f"\n{found.remedy}")
        else:
            self._family = found
        self.fill(self._family.members if self._family else [], cursor=0)

    def columns(self, width: int) -> Sequence[Column]:
        eras = self._family.eras if self._family else ()
        names = min(max((len(member.name) for member in self.rows), default=0) + 11, 30)
        columns = [Column("compound", self._name_cell, names)]
        columns += [
            Column(era, partial(_count, place), max(len(era), 6), right=True)
            for place, era in enumerate(eras)
        ]
        columns += [] if eras else [Column("uses", lambda m, _: f"{m.uses:,}", 7, right=True)]
        if width - sum(column.width + GAP for column in columns) < _EXAMPLE_ROOM:
            return [*columns, Column("", self._bar, 4, grows=True)]
        return [*columns, Column("", self._bar, 8), Column("for example", _example, 20, grows=True)]

    def _name_cell(self, member: Member, width: int) -> Text:
        if member.is_constituent:
            return join(plain(member.name, "bold"), plain(member.kind, "muted"), gap=" ")
        if member.pruned:
            return join("  ", plain(member.name, "strike"), plain(" pruned", "muted"))
        return plain(f"  {member.name}")

    def _bar(self, member: Member, width: int) -> Text:
        most = max((m.uses for m in self.rows if not m.is_constituent), default=1)
        return (
            Text()
            if member.is_constituent
            else bar(member.uses / most, width, "faint" if member.pruned else "accent")
        )

    def entered(self) -> None:
        if member := self.current:
            lines = member.lines
            some = f", {len(lines):,} of them" * (len(lines) < member.uses)
            title = f"{member.name} · {counted(member.uses, 'use')}{some}"
            screen = ConcordanceScreen(title, lambda _, rows: [lines[r] for r in rows], len(lines))
            self.app.push_screen(screen)

    async def prune(self) -> None:
        if (family := self._family) and (member := self.current) and not member.is_constituent:
            family.members[self.cursor] = replace(member, pruned=not member.pruned)
            self.fill(family.members, cursor=self.cursor + 1)
            await self.explorer.call(_prune, family, member)

    async def add(self) -> None:
        if member := self.current:
            await self.explorer.call(add_targets, [member.name], self.explorer.dataset)
            self.explorer.say(f"Added {member.name} to the targets.")

    def as_table(self) -> Table:
        if self._family is None:
            raise SensedriftError("There is no family here to export.")
        return self._family.table()


def _count(place: int, member: Member, width: int) -> str:
    return f"{member.per_era[place]:,}"


def _example(member: Member, width: int) -> Text:
    return (
        keyword_line(member.lines[len(member.lines) // 2].span, width) if member.lines else Text()
    )

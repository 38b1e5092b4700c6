"""One annotator's sitting: the next pair, and saving or undoing a judgment."""

from collections.abc import Sequence
from dataclasses import dataclass

from sensedrift.core.display import printable
from sensedrift.core.errors import SensedriftError
from sensedrift.core.export.files import Where
from sensedrift.core.files.sources import walk
from sensedrift.core.seeds import rng
from sensedrift.core.wug import controls as control_questions
from sensedrift.core.wug.controls import Control
from sensedrift.core.wug.records import ControlAnswer, Passage, Spellings
from sensedrift.store.database import Connection, Store
from sensedrift.store.wug import annotators, graphs
from sensedrift.workflows.wug.asking import Asked, Asker
from sensedrift.workflows.wug.contexts import passages

_CONTROL_EVERY = 12
"""On average."""


@dataclass(frozen=True)
class Question:
    """Two passages in the order in which to show them. Only they are for the annotator's eyes."""

    passages: tuple[Passage, Passage]
    source: Asked | Control


@dataclass(frozen=True)
class Answer:
    question: Question
    value: int
    comment: str
    key: int


class Sitting:
    """Gives out planned pairs; if none were planned, or with a `strategy`, chooses them as it goes.

    It holds no lock between calls, so any number can work on one store. One thread may ask for
    the next question while another saves.
    """

    def __init__(
        self,
        store: Store,
        annotator: str,
        targets: Sequence[str] = (),
        *,
        dataset: str | None = None,
        strategy: str | None = None,
        controls: bool = False,
        controls_file: Where | None = None,
        seed: int = 0,
        eras: Sequence[str] | None = None,
    ) -> None:
        if not (name := printable(annotator).strip()):
            raise SensedriftError("The annotator needs a name.", "Give one with --annotator.")
        self.store, self.answers = store, list[Answer]()
        self.asker = Asker(store, name, targets, dataset, strategy, seed, eras)
        self.dataset = self.asker.dataset
        self._random = rng(seed, "sitting", self.annotator, self.asker.judged_before)
        known = control_questions.built_in(self.dataset.language) if controls else []
        if controls_file is not None:
            known += control_questions.read_controls(walk([str(controls_file)]))
        with store.read() as db:
            given = annotators.control_answers(db, self.dataset.id)
        answered = {answer.question for answer in given if answer.annotator == self.annotator}
        self._controls = [control for control in known if control.key not in answered]
        self._planned = len(self.asker.queue) + len(self._controls)

    @property
    def annotator(self) -> str:
        return self.asker.annotator

    def _follow_name(self, db: Connection) -> None:
        """Meanwhile the annotator may have been renamed, or stored in another letter case."""
        for answer in reversed(self.answers):
            if isinstance(pair := answer.question.source, Asked):
                self.asker.annotator = (
                    graphs.annotator_of(db, answer.key, pair.uses) or self.annotator
                )
                return
        self.asker.annotator = Spellings(annotators.listed(db, self.dataset.id))[self.annotator]

    def next(self) -> Question | None:
        """A pair that this sitting has not given out yet, or None if there is no more to ask."""
        source: Asked | Control | None = None
        controls, pairs = len(self._controls), len(self.asker.queue)
        # A short sitting would otherwise end with them all in a row.
        share = 0 if self.asker.strategy else controls / max(controls + pairs, 1)
        if controls and self._random.random() < max(1 / _CONTROL_EVERY, share):
            source = self._control()
        while source := source or self.asker.next() or self._control():
            if isinstance(source, Control):
                shown = list(source.passages)
            else:
                with self.store.read() as db:
                    shown = list(passages(db, source.uses).values())
            if len(shown) == 2:  # else a use was set aside meanwhile
                first = int(self._random.integers(2))
                return Question((shown[first], shown[1 - first]), source)
            source = None
        return None

    def _control(self) -> Control | None:
        left = len(self._controls)
        return self._controls.pop(int(self._random.integers(left))) if left else None

    def judge(self, question: Question, value: int, comment: str = "") -> None:
        """1 to 4, or 0 for "cannot decide". It is in the store when this returns.

        It replaces this sitting's earlier answer to the same question.
        """
        if (digit := str(value).strip().removesuffix(".0")) not in map(str, range(5)):
            raise SensedriftError(f"{value} is no judgment.", "Give 1 to 4, or 0 if undecided.")
        source, value, comment = question.source, int(digit), " ".join((comment or "").split())
        earlier = [answer for answer in self.answers if answer.question is question]
        with self.store.write() as db:
            self._follow_name(db)
            for answer in earlier:
                self._withdraw(db, answer)
            if isinstance(source, Control):
                given = ControlAnswer(self.annotator, key := source.key, source.expected, value)
                annotators.answer_control(db, self.dataset.id, given)
            else:
                key = graphs.add_judgment(
                    db,
                    target_id=source.target_id,
                    use1=source.uses[0],
                    use2=source.uses[1],
                    annotator=self.annotator,
                    value=value,
                    comment=comment,
                    round=source.round,
                    strategy=source.strategy,
                )
        self.answers = [answer for answer in self.answers if answer.question is not question]
        self.answers.append(Answer(question, value, comment, key))

    def undo(self) -> Answer | None:
        """Withdraw this sitting's latest judgment, and return it so that it can be made anew."""
        if not self.answers:
            return None
        with self.store.write() as db:
            self._follow_name(db)
            self._withdraw(db, self.answers[-1])
        return self.answers.pop()

    def _withdraw(self, db: Connection, answer: Answer) -> None:
        if isinstance(answer.question.source, Control):
            annotators.withdraw_control(db, self.dataset.id, self.annotator, answer.key)
        else:
            graphs.remove_judgment(db, answer.key, answer.question.source.uses)

    def more(self) -> Question | None:
        """Go on past the planned pairs, or past the advice to stop."""
        self.asker.go_on()
        return self.next()

    @property
    def left(self) -> int | None:
        """The questions still to be answered, where these are planned."""
        return None if self.asker.strategy else self._planned - len(self.answers)

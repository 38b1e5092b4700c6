"""Judging pairs as an annotator would, and reading what was stored."""

from tests.planted import topic_of


def stored(store, columns="annotator, value"):
    with store.read() as db:
        return db.execute(f"SELECT {columns} FROM judgments ORDER BY id").fetchall()


def by_topic(question):
    one, other = (topic_of(passage.text[passage.sentence_start :]) for passage in question.passages)
    return 4 if one == other else 1


def sit(sitting, rate=lambda question: 4, most=500):
    while len(sitting.answers) < most and (question := sitting.next()):
        sitting.judge(question, rate(question))
    return len(sitting.answers)

"""A small corpus whose senses are known, and an encoder that can find them."""

import csv
import random
import re
from contextlib import contextmanager
from unittest.mock import patch

import numpy as np

import sensedrift
from sensedrift.core.seeds import rng
from sensedrift.workflows import embedding
from sensedrift.workflows.corpus.eras import set_eras
from sensedrift.workflows.corpus.importing import import_corpus
from sensedrift.workflows.corpus.targets import add_targets

TOPICS = {
    "mining": ["ore", "shaft", "miner", "rock", "coal", "silver"],
    "knowledge": ["idea", "source", "fact", "archive", "scholar", "theory"],
    "money": ["coin", "shilling", "purse", "wage", "debt", "banker"],
    "writing": ["pencil", "diary", "page", "poem", "sketch", "verse"],
    "mail": ["letter", "stamp", "parcel", "clerk", "envelope", "courier"],
    "farming": ["barn", "plough", "wheat", "cattle", "meadow", "harvest"],
    "sailing": ["ship", "harbour", "sailor", "anchor", "tide", "mast"],
    "music": ["violin", "song", "choir", "piano", "melody", "drum"],
}
# Topics of the uses in each early and in each late document.
TARGETS = {
    "gold mine": (["mining"] * 4, ["mining", "knowledge", "knowledge", "knowledge"]),
    "pocket book": (["money", "writing"] * 2, ["money", "writing"] * 2),
    "post office": (["mail"] * 2, ["mail"] * 2),
    "data bank": ([], ["knowledge"]),
}
EARLY, BETWEEN, LATE = range(1850, 1860), range(1900, 1902), range(1950, 1960)
ERAS = ["early=1850-1859", "late=1950-1959"]


def write_corpus(path):
    """One document, by an author of its own, for each year."""
    draw = random.Random(0)

    def sentence(topic, word=None):
        a, b, c, d, e = draw.sample(TOPICS[topic], 5)
        return f"The {a} and the {b} of the {word or e} with the {c} by the {d}."

    with path.open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["year", "author", "title", "text"])
        for year in (*EARLY, *BETWEEN, *LATE):
            uses = [(t, name) for name, eras in TARGETS.items() for t in eras[year not in EARLY]]
            lines = [sentence(*use) for use in uses] + [sentence(topic) for topic in [*TOPICS] * 2]
            rows.writerow([year, f"author {year}", f"Book of {year}", " ".join(lines)])
    return path


def build_study(path, corpus):
    study = sensedrift.open(path)
    import_corpus(study.store, corpus, language="en")
    set_eras(study.store, ERAS)
    add_targets(study.store, list(TARGETS))
    return study


def topic_of(text):
    return next(topic for topic, words in TOPICS.items() if text.split()[1] in words)


class TopicEncoder:
    """A use's vector is its topic's, plus a little of its own. It counts what it embeds."""

    precision = "fp32"

    def __init__(self):
        self.embedded = 0

    def embed(self, spans, *views):
        self.embedded += len(spans)
        return np.hstack([[self._vector(span, view) for span in spans] for view in views])

    def _vector(self, span, view):
        words = set(re.findall(r"\w+", span.text))
        topic = max(range(len(TOPICS)), key=lambda n: len(words & {*[*TOPICS.values()][n]}))
        centre = np.zeros(32)
        centre[4 * topic : 4 * topic + 4] = 1
        return centre + 0.1 * rng(0, span, view.kind).normal(size=32)


@contextmanager
def topic_encoder():
    encoder = TopicEncoder()
    with patch.object(embedding, "_encoder", lambda *_: encoder):
        yield encoder

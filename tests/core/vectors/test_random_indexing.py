from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from sensedrift.core.span import Span
from sensedrift.core.vectors.lexicon import Lexicon
from sensedrift.core.vectors.models import locate
from sensedrift.core.vectors.pieces import load_tokenizer
from sensedrift.core.vectors.random_indexing import RandomIndex
from sensedrift.core.vectors.stream import Stretch

STOP = {"the", "of"}


@pytest.fixture(scope="module")
def index(tiny_model):
    return RandomIndex(locate(tiny_model))


def test_each_word_piece_has_ten_ones_and_ten_minus_ones(index):
    base = index.base.toarray()
    assert base.shape[1] == 1000
    assert ((base == 1).sum(1) == 10).all() and ((base == -1).sum(1) == 10).all()
    assert np.count_nonzero(base) == 20 * len(base)


def test_vectors_equal_a_literal_reading_of_the_paper(index, tiny_model):
    random = np.random.default_rng(0)
    words = ["the", "of", ",", "ore", "bank", *(f"w{number}" for number in range(60))]
    odds = 1 / np.arange(2, len(words) + 2)
    sentences = [
        random.choice(words, random.integers(1, 16), p=odds / odds.sum()).tolist()
        for _ in range(400)
    ]
    uses = [(sentence, random.integers(len(sentence) + 1)) for sentence in sentences[:80]]
    sentences.append(["the"])
    uses.append((sentences[-1], 1))  # has no contexts
    for sentence, at in uses:
        sentence[at:at] = ["gold", "mine"]

    tokenizer, base = load_tokenizer(locate(tiny_model)), index.base.toarray()

    def pieces(text):
        return base[tokenizer.encode(text, add_special_tokens=False).ids]

    def around(sentence, first, last):
        return sentence[max(0, first - 5) : first] + sentence[last : last + 5]

    near = Counter(word for sentence, at in uses for word in around(sentence, at, at + 2))
    everywhere = Counter(word for sentence in sentences for word in sentence)

    def dependence(word):
        inside, outside = near[word], everywhere[word] - near[word]
        rest = everywhere.total() - near.total() - outside
        test = chi2_contingency([[inside, near.total() - inside], [outside, rest]], False)
        return round(test.statistic, 9) if inside > test.expected_freq[0, 0] else 0

    candidates = sorted(set(near) - STOP - {","})
    chosen = sorted(candidates, key=dependence, reverse=True)[:8]
    chosen += sorted((w for w in candidates if w not in chosen), key=near.get, reverse=True)[:8]
    context = {word: np.zeros(1000) for word in chosen}
    for sentence in sentences:
        for at, word in enumerate(sentence):
            for neighbour in around(sentence, at, at + 1) if word in context else []:
                context[word] += pieces(neighbour).sum(0) / everywhere[word]
    expected, spans = [], []
    for sentence, at in uses:
        found = [context[word] for word in around(sentence, at, at + 2) if word in context]
        expected.append(np.mean(found or pieces("gold mine"), 0))
        start = sum(len(word) + 1 for word in sentence[:at])
        spans.append(Span(" ".join(sentence), start, start + len("gold mine")))

    texts = [" ".join(sentence) for sentence in sentences]
    corpus = [Stretch.of(texts[:150]), Stretch.of([]), Stretch.of(texts[150:])]
    contexts = index.fit(lambda: corpus, spans, STOP, per_criterion=8)
    assert contexts.lemmas == chosen
    np.testing.assert_allclose(index.embed(spans, contexts), expected, atol=1e-5)


def test_a_corpus_without_any_context_falls_back_on_the_target(index):
    spans = [Span("gold", 0, 4)]
    contexts = index.fit(lambda: [Stretch.of(["gold"])], spans, STOP)
    assert np.count_nonzero(index.embed(spans, contexts)) == 20


def test_the_lexicon_gives_each_word_the_pieces_that_it_has_alone(tiny_model):
    model = locate(tiny_model)
    lexicon, tokenizer = Lexicon(model), load_tokenizer(model)
    for words in (["gold", "it's", "Mines", "\u200b", "gold", "ore"], ["金矿", "ore", "a"], []):
        ids, bounds = lexicon.pieces(words)
        assert [ids[start:end].tolist() for start, end in pairwise(bounds)] == [
            tokenizer.encode(word, add_special_tokens=False).ids for word in words
        ]

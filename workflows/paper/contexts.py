"""The running text of a data set, and the context vectors that random indexing finds in it."""

import numpy as np

from sensedrift.core.records import Dataset
from sensedrift.core.seeds import stable_hash
from sensedrift.core.vectors.random_indexing import Contexts, RandomIndex
from sensedrift.core.vectors.stop_words import stop_words
from sensedrift.core.vectors.stream import Corpus, Stretch
from sensedrift.store import documents, joint, runs, targets, uses
from sensedrift.store.database import Store
from sensedrift.workflows.corpus.lemmas import lemma_stream, lemmatised
from sensedrift.workflows.paper.sharing import lemmas_of
from sensedrift.workflows.recipes.contract import Context


def lemma_corpus(store: Store, dataset: Dataset) -> Corpus:
    """The whole corpus, between the eras too. Without one, the sentences of all the uses."""
    with store.read() as db:
        if documents.any_in(db, dataset.id):
            return lambda: lemma_stream(store, dataset)
        found = [use for t in targets.listed(db, dataset.id) for use in uses.of_target(db, t.id)]
    whole = Stretch.of(dict.fromkeys(span.text for span in lemmatised(store, dataset, found)))
    return lambda: [whole]


def contexts_of(context: Context, index: RandomIndex) -> Contexts:
    """The run's own, which it keeps so that later imports do not move its space."""
    with context.store.read() as db:
        kept = joint.arrays(db, "contexts", "run_id", context.run.id)
    kept = kept or _find(context, index)
    return Contexts(kept["lemmas"].tobytes().decode().splitlines(), kept["vectors"])


def _find(context: Context, index: RandomIndex) -> dict[str, np.ndarray]:
    """They rest on all uses of the compounds, whatever the mode, so a grid finds them once."""
    store, run, dataset = context.store, context.run, context.run.dataset
    context.progress("random indexing", 0, 0)
    name, stops = stop_words(dataset.language)
    with store.read() as db:
        compounds = sorted(
            target.id for target in targets.choose(db, dataset, run.targets, in_full=True)
        )
        now, corpus = uses.fingerprints(db, dataset.id), joint.corpus_fingerprint(db, dataset.id)
        text = corpus or sorted(now.items()), [now.get(compound) for compound in compounds]
        key = stable_hash(run.revision, run.settings.seed, name, text)
        kept = joint.arrays(db, "contexts", "key", key)
        found = [] if kept else [use for each in compounds for use in uses.of_target(db, each)]
    if not kept:
        spans = lemmas_of(context, [use for use in found if use.era or not run.eras])
        contexts = index.fit(lemma_corpus(store, dataset), spans, stops)
        lemmas = np.frombuffer("\n".join(contexts.lemmas).encode(), np.uint8)
        kept = {"lemmas": lemmas, "vectors": contexts.vectors}
    source = "the whole corpus" if corpus else "the uses' own sentences, for lack of a corpus"
    with store.write() as db:
        joint.keep_arrays(db, run.id, "contexts", kept, key)
        runs.note(db, run.id, f"Random indexing read {source}. Stop list: {name}.")
    return kept

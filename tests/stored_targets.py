"""A target and its uses as the store holds them."""

from sensedrift.store import datasets, targets, uses


def chosen(store, name):
    with store.read() as db:
        dataset = datasets.choose(db, None)
        return dataset, targets.choose(db, dataset, [name])[0]


def stored(store, target):
    with store.read() as db:
        return uses.of_target(db, target.id)

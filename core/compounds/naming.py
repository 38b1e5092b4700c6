"""From what users type to targets."""

import unicodedata
from typing import NamedTuple

from sensedrift.core.compounds.splitting import constituents
from sensedrift.core.corpus.sentences import tidy
from sensedrift.core.corpus.tokens import bare
from sensedrift.core.errors import SensedriftError
from sensedrift.core.records import Dataset, Target, target_id

MOST_NAME_CHARACTERS = 200


class Request(NamedTuple):
    """The constituents are those that the user gave."""

    name: str
    modifier: str | None = None
    head: str | None = None


def tidy_name(name: str) -> str:
    name = unicodedata.normalize("NFC", tidy(name))
    if not any(map(str.isalnum, name)) or len(name) > MOST_NAME_CHARACTERS:
        raise SensedriftError(
            f"'{name[:40]}' is no word or phrase of up to {MOST_NAME_CHARACTERS} characters.",
            'Type it as it is written, such as "gold mine".',
        )
    return name


def new_target(dataset: Dataset, request: Request) -> Target:
    name, modifier, head = request
    if not (modifier and head) and (split := constituents(bare(name), dataset.language)):
        modifier, head = modifier or split.modifier, head or split.head
    return Target(target_id(dataset, name), dataset.id, name, modifier, head)

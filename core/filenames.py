"""Users' words as file names, and the name of the store."""

import os
import re

from sensedrift.core.seeds import stable_hash

_UNSAFE = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|]|^[.\s-]|[.\s]$')
_MOST_BYTES = 120


def default_store() -> str:
    return os.environ.get("SENSEDRIFT_STORE") or "sensedrift.duckdb"


def safe_name(text: str) -> str:
    """One path component. A name that had to change gets a hash, so that two never merge."""
    name = _UNSAFE.sub("_", text).encode()[:_MOST_BYTES].decode(errors="ignore")
    return name if name and name == text else f"{name}-{stable_hash(text) % 16**8:08x}"

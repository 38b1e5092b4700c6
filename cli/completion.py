"""Completing targets' names in the shell."""

import os
import re


def target_names(_context: object, _parameter: object, incomplete: str) -> list[str]:
    """With hyphens for spaces, which commands accept, so that no name needs quoting."""
    from sensedrift.core.errors import SensedriftError
    from sensedrift.store.database import Store
    from sensedrift.workflows.desk import all_target_names

    line = os.environ.get("COMP_WORDS", "")
    named = re.search(r"--store[\s=]+(\S+)", line)
    path = named[1] if named else os.environ.get("SENSEDRIFT_STORE") or "sensedrift.duckdb"
    try:
        names = {name.replace(" ", "-") for name in all_target_names(Store(path))}
    except SensedriftError:
        return []
    return sorted(n for n in names if n.startswith(incomplete) and re.fullmatch(r"\w[\w-]*", n))

"""Writing a user's file whole or not at all."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from sensedrift.core.errors import SensedriftError

Where = str | os.PathLike[str]


def by_suffix[T](path: Where, known: Mapping[str, T]) -> T:
    """The file's ending chooses its format."""
    suffix = Path(path).suffix.lower()
    if suffix not in known:
        raise SensedriftError(
            f"The ending of '{Path(path).name}' names no format for this.",
            f"End the name with one of {', '.join(known)}.",
        )
    return known[suffix]


def free_path(path: Where, *, overwrite: bool) -> Path:
    final = Path(path).expanduser().resolve()
    if final.exists() and not overwrite:
        raise SensedriftError(
            f"{final} exists already.", "Choose another name, or overwrite it (--overwrite)."
        )
    if not final.parent.is_dir():
        raise SensedriftError(f"There is no folder {final.parent}.", "Make it, or choose another.")
    return final


@contextmanager
def new_file(path: Where, *, overwrite: bool = False) -> Iterator[Path]:
    """Yields a draft beside the file, which takes its place once the block has finished."""
    final = free_path(path, overwrite=overwrite)
    draft = final.with_name(f".sensedrift-{os.getpid()}{final.suffix}")
    try:
        yield draft
        draft.replace(final)
    except OSError as error:
        error.filename = str(final)
        raise
    finally:
        draft.unlink(missing_ok=True)

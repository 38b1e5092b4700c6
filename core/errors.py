"""The one kind of error that users see."""

import errno
import re

_REMEDIES = {
    **dict.fromkeys(
        (errno.ENOSPC, errno.EDQUOT, errno.EFBIG),
        "Free some disk space and try again; what was finished is kept.",
    ),
    **dict.fromkeys(
        (errno.EACCES, errno.EPERM, errno.EROFS), "Get access to it, or work in another folder."
    ),
}


class SensedriftError(Exception):
    """Something that the user can put right: the cause, and what to do about it."""

    def __init__(self, message: str, remedy: str = "") -> None:
        super().__init__(message, remedy)
        self.message = message
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.message} {self.remedy}".strip()


def explain(error: BaseException) -> SensedriftError:
    """Any failure as a cause and a remedy."""
    if isinstance(error, SensedriftError):
        return error
    if isinstance(error, RuntimeError) and str(error).startswith("CUDA"):
        cause = re.split(r"\. |\n", str(error))[0]
        return SensedriftError(
            f"The graphics card failed ({cause}). What was finished is kept.",
            "See with nvidia-smi whether other programs hold it, or choose the device cpu.",
        )
    if isinstance(error, MemoryError) or "OutOfMemory" in type(error).__name__:
        return SensedriftError(
            "The machine ran out of memory. What was finished is kept.",
            "Close other programs or ask for less at a time, and try again.",
        )
    if isinstance(error, OSError) and error.errno is not None:
        where = f": {error.filename}" if error.filename else ""
        remedy = _REMEDIES.get(error.errno, "Check the path and try again.")
        return SensedriftError(f"{error.strerror}{where}.", remedy)
    return SensedriftError(
        f"Unexpected {type(error).__name__}: {error}",
        "This is a fault in sensedrift. Set SENSEDRIFT_DEBUG=1 to get a traceback to report.",
    )

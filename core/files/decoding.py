"""Bytes to text."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

from charset_normalizer import from_bytes

from sensedrift.core.errors import SensedriftError
from sensedrift.core.files.sources import Source

MOST_LINE_CHARACTERS = 16 * 2**20

_UNICODE = ["utf_8", "utf_32", "utf_16"]
"""In order of preference."""
_HEAD_BYTES = 16 * 2**20
_GLIMPSE_BYTES = 2**15
_BLOCK_CHARACTERS = 2**16
_REMEDY = "If it is text, name its encoding with --encoding."


def check_encoding(encoding: str) -> None:
    with _explained(encoding):
        codecs.lookup(encoding)


def read_text(source: Source, encoding: str | None = None) -> str:
    """The text, without a byte order mark. Line ends stay as they are."""
    data = source.read()
    with _explained(source.label):
        return data.decode(encoding or _encoding_of(data, source)).removeprefix("\ufeff")


def read_lines(source: Source, encoding: str | None = None) -> Iterator[str]:
    """The lines of a file of any size, without their line ends."""
    return chain.from_iterable(_blocks_of_lines(source, encoding))


def glimpse(source: Source, encoding: str | None = None) -> str:
    """The beginning of a file, good enough to tell its format. It may lack a few letters."""
    with source.open() as stream, _explained(source.label):
        data = stream.read(_GLIMPSE_BYTES)
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = data.decode(encoding or ("utf-16" if wide else "utf-8"), "ignore")
    return text.replace("\0", "").removeprefix("\ufeff")


def _blocks_of_lines(source: Source, encoding: str | None) -> Iterator[list[str]]:
    if encoding is None:
        with source.open() as stream:
            head = stream.read(_HEAD_BYTES)
            if rest := stream.readline(_HEAD_BYTES):
                head += rest + b"\0" * (-len(rest) % 4)  # completes a wide line end
        encoding = _encoding_of(head, source)
    with source.open() as stream, _explained(source.label):
        text = io.TextIOWrapper(stream, encoding)
        block = text.read(_BLOCK_CHARACTERS).removeprefix("\ufeff")
        while block:
            lines = (block + text.readline(MOST_LINE_CHARACTERS + 1)).removesuffix("\n").split("\n")
            if len(lines[-1]) > MOST_LINE_CHARACTERS:
                raise SensedriftError(
                    f"{source.label} has a line past the limit of "
                    f"{MOST_LINE_CHARACTERS:,} characters.",
                    "Break it into shorter lines.",
                )
            yield lines
            block = text.read(_BLOCK_CHARACTERS)


def _encoding_of(data: bytes, source: Source) -> str:
    tried = [*_UNICODE, source.code_page]
    matches = from_bytes(data, cp_isolation=tried, threshold=100, preemptive_behaviour=False)
    if not matches:
        raise SensedriftError(f"{source.label} is not text in a known encoding.", _REMEDY)
    found = {match.encoding for match in matches}
    if found.isdisjoint(_UNICODE):
        _refuse_damaged_utf_8(data, source.label)
    return next((name for name in _UNICODE if name in found), source.code_page)


def _refuse_damaged_utf_8(data: bytes, label: str) -> None:
    """A code page takes any bytes, so one stray byte would garble every accent in the file."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        sound = data.decode(errors="ignore")
        accents = len(sound) - len(sound.encode("ascii", "ignore"))
        if accents > len(data) - len(sound.encode()) or data.startswith(codecs.BOM_UTF8):
            line = len(data[: error.start + 1].splitlines())
            raise SensedriftError(
                f"{label} is UTF-8, but line {line} has a character in another encoding.",
                "Type it again in an editor. If the whole file is in another, give --encoding.",
            ) from error


@contextmanager
def _explained(label: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        raise SensedriftError(f"{label} cannot be decoded: {error}.", _REMEDY) from error
    except LookupError as error:
        raise SensedriftError(f"{error}.".capitalize(), "Try utf-8 or cp1252.") from error

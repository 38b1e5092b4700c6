"""Files, folders, zip archives and .gz files, read in place. Nothing is ever unpacked to disk."""

import gzip
import io
import os
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import IO, cast

from sensedrift.core.errors import SensedriftError

MOST_FILE_BYTES = 256 * 2**20
"""Of a file that is read whole, after decompression."""
MOST_ARCHIVE_BYTES = 200 * 2**30
MOST_ARCHIVE_FILES = 2_000_000
MOST_ARCHIVE_DEPTH = 2

# zipfile raises RuntimeError for a password and for an unknown compression method.
_READ_ERRORS = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)
_ARCHIVE_ERRORS = (*_READ_ERRORS, ValueError)  # from a damaged name or offset


@dataclass(frozen=True, slots=True)
class Source:
    """One file, on disk or inside zip archives. It can be sent to another process."""

    path: Path
    members: tuple[str, ...]
    name: PurePosixPath
    """From the path that the user gave downwards, in NFC and without `.gz`."""
    size: int
    """Bytes as stored, or in a zip archive once unzipped."""
    code_page: str = "cp1252"
    """Its encoding, unless it is Unicode. A few accented letters are too little to tell."""

    @property
    def label(self) -> str:
        """The file as messages name it."""
        return _well_formed("/".join([str(self.path), *self.members]))

    @property
    def suffix(self) -> str:
        return self.name.suffix.lower()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The decompressed bytes as a stream. Failures become messages that name the file."""
        with _explained(self.label), self._stored() as stream:
            if self.label.lower().endswith(".gz"):
                yield cast("IO[bytes]", gzip.GzipFile(fileobj=stream))
            else:
                yield stream

    def read(self, most: int = MOST_FILE_BYTES) -> bytes:
        if self.size <= most:
            with self.open() as stream:
                data = stream.read(most + 1)
            if len(data) <= most:
                return data
        raise SensedriftError(
            f"{self.label} is larger than the limit of {most // 2**20} MB.",
            "Split it into smaller files.",
        )

    def _stored(self) -> IO[bytes]:
        if not self.members:
            return self.path.open("rb")
        with _explained(self.label, _ARCHIVE_ERRORS):
            return _archive(self.path, self.members[:-1]).open(self.members[-1])


def walk(paths: Iterable[str | Path]) -> list[Source]:
    """Every file in or under the paths, in order of name. Hidden files are passed over."""
    sources: list[Source] = []
    for given in paths:
        root = Path(given).expanduser()
        if not root.exists():
            raise SensedriftError(f"{given} does not exist.", "Check the path.")
        root = Path(os.path.normpath(root.absolute()))
        for path in _files_under(root) if root.is_dir() else [root]:
            name = _name(path.relative_to(root.parent).as_posix())
            sources += _opened_up(Source(path, (), name, path.stat().st_size))
    return sources


def _files_under(folder: Path) -> Iterator[Path]:
    with _explained(str(folder)):
        entries = sorted(entry for entry in folder.iterdir() if not _hidden(entry.name))
    for entry in entries:
        if entry.is_file():
            yield entry
        elif entry.is_dir() and not (entry.is_symlink() and _leads_back(entry)):
            yield from _files_under(entry)


def _leads_back(link: Path) -> bool:
    return any(parent.resolve().is_relative_to(link.resolve()) for parent in link.parents)


def _opened_up(source: Source) -> Iterator[Source]:
    if source.suffix != ".zip":
        yield source
        return
    if len(source.members) >= MOST_ARCHIVE_DEPTH:
        raise SensedriftError(
            f"{source.label} is an archive nested more than {MOST_ARCHIVE_DEPTH} deep.",
            "Unpack the outer archive first.",
        )
    with _explained(source.label, _ARCHIVE_ERRORS):
        entries = _archive(source.path, source.members).infolist()
    if len(entries) > MOST_ARCHIVE_FILES or sum(e.file_size for e in entries) > MOST_ARCHIVE_BYTES:
        raise SensedriftError(
            f"{source.label} is past the limit of {MOST_ARCHIVE_FILES:,} files "
            f"or {MOST_ARCHIVE_BYTES // 2**30} GB in one archive.",
            "Split it into smaller archives.",
        )
    for entry in sorted(entries, key=lambda entry: entry.filename):
        parts = [part for part in _entry_name(entry).split("/") if part not in ("", ".", "..")]
        if parts and not entry.is_dir() and not any(map(_hidden, parts)):
            name = source.name.with_suffix("") / _name("/".join(parts))
            members = (*source.members, entry.filename)
            yield from _opened_up(Source(source.path, members, name, entry.file_size))


def _entry_name(entry: zipfile.ZipInfo) -> str:
    """macOS and Linux write UTF-8 names without setting the flag that says so."""
    name = entry.filename.replace("\\", "/")
    if entry.flag_bits & 0x800:
        return name
    as_utf8 = name.encode("cp437", "replace").decode("utf-8", "replace")
    return name if "\ufffd" in as_utf8 else as_utf8


def _archive(path: Path, members: tuple[str, ...]) -> zipfile.ZipFile:
    status = path.stat()
    return _open_archive(path, members, (os.getpid(), status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=4)
def _open_archive(path: Path, members: tuple[str, ...], state: object) -> zipfile.ZipFile:
    """Kept open, because reading the directory again for each member takes quadratic time."""
    if not members:
        return zipfile.ZipFile(path)
    return zipfile.ZipFile(io.BytesIO(Source(path, members, PurePosixPath(), 0).read()))


def _name(text: str) -> PurePosixPath:
    name = PurePosixPath(unicodedata.normalize("NFC", _well_formed(text)))
    return name.with_suffix("") if name.suffix.lower() == ".gz" else name


def _well_formed(name: str) -> str:
    return name.encode("utf-8", "replace").decode()


def _hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


@contextmanager
def _explained(label: str, errors: tuple[type[Exception], ...] = _READ_ERRORS) -> Iterator[None]:
    try:
        yield
    except errors as error:
        cause = getattr(error, "strerror", None) or error
        raise SensedriftError(
            f"{label} cannot be read: {cause}.", "Check that it is whole and that you may read it."
        ) from error

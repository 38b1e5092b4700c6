"""Tables that give the date, author or genre of each file."""

import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from sensedrift.core.corpus import fields
from sensedrift.core.corpus.documents import Details
from sensedrift.core.corpus.formats.options import Options
from sensedrift.core.errors import SensedriftError
from sensedrift.core.files.decoding import read_text
from sensedrift.core.files.sources import Source
from sensedrift.core.files.tables import Wanted, read_table

_FILE = (
    *("file", "filename", "file_name", "fileid", "file_id", "path", "datei", "dateiname"),
    *("textid", "text_id", "id", "doc_id", "document", "name"),
)
_DETAILS = (*fields.YEAR, *fields.AUTHOR, *fields.GENRE, *fields.GROUPING, "title")
_SUFFIXES = (".gz", ".txt", ".xml", ".conllu", ".vrt")


def wanted_columns(options: Options) -> Wanted:
    return (_FILE, *(options.columns.values() or [_DETAILS]))


def read_metadata(source: Source, options: Options) -> dict[str, Details]:
    """Details by the name under which the table lists a file."""
    found: dict[str, Details] = {}
    wanted = wanted_columns(options)
    for row in read_table(read_text(source, options.encoding), source.label, wanted).rows:
        name = row.get(*_FILE)
        cells = {key: cell for key, cell in row.cells.items() if key not in _FILE}
        details = fields.details_from(cells, options.columns)
        if name and found.setdefault(name, details) != details:
            raise SensedriftError(
                f"{source.label}, line {row.line}: {name} is listed twice, with other details.",
                "Keep one row for each file.",
            )
    return found


class Catalogue:
    """Finds a file's details by the end of its path, with or without the suffix."""

    def __init__(self, tables: Iterable[Mapping[str, Details]]) -> None:
        self._details = {_bare(name): row for table in tables for name, row in table.items()}

    def about(self, name: PurePosixPath) -> Details:
        return self._details.get(self._listed_as(name), Details())

    def unmatched(self, names: Iterable[PurePosixPath]) -> list[str]:
        """What is listed, and is none of these files."""
        return sorted(self._details.keys() - set(map(self._listed_as, names)))

    def _listed_as(self, name: PurePosixPath) -> str:
        parts = _bare(str(name)).split("/")
        # COHA lists fic_1817_8554.txt as 8554.
        number = parts[-1].split("_")[2:] if parts[-1].count("_") == 2 else []
        endings = ["/".join(parts[i:]) for i in range(len(parts))] + number
        return next((end for end in endings if end in self._details), "")


def _bare(name: str) -> str:
    name = unicodedata.normalize("NFC", name).casefold().replace("\\", "/").removeprefix("./")
    for suffix in _SUFFIXES:
        name = name.removesuffix(suffix)
    return name

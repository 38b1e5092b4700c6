import pytest

from sensedrift.core.corpus import reading
from sensedrift.core.corpus.documents import Details
from sensedrift.core.corpus.formats.options import Options
from sensedrift.core.files.sources import walk


@pytest.fixture
def read(tmp_path):
    """A file's documents as (details, sentences), and what stopped the reading."""

    def read(name, content, language="en", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        file = reading.File(walk([path])[0], Details(), "corpus1", True, 0)
        *found, ending = reading.items(file, Options(language, **options))
        read.problem = ending.problem
        return [(entry.details, document.sentences) for entry, document in found]

    return read

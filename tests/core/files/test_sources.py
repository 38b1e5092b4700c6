import gzip
import io
import stat
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sensedrift.core.errors import SensedriftError
from sensedrift.core.files import decoding, sources
from sensedrift.core.files.decoding import read_lines, read_text
from sensedrift.core.files.sources import walk


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def test_folders_archives_and_gzip_are_read_in_place(tmp_path):
    inner = zipped({"c.txt.gz": gzip.compress(b"three")})
    (tmp_path / "a.txt").write_text("one")
    (tmp_path / ".DS_Store").write_text("hidden")
    (tmp_path / "z.zip").write_bytes(zipped({"b.txt": "two", "in.zip": inner, "__MACOSX/b": "x"}))
    found = {source.name.name: source.read() for source in walk([tmp_path])}
    assert found == {"a.txt": b"one", "b.txt": b"two", "c.txt": b"three"}
    assert sorted(path.name for path in tmp_path.iterdir()) == [".DS_Store", "a.txt", "z.zip"]


def test_a_path_in_an_archive_stays_inside_it(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"../../up.txt": "x", "/root.txt": "y"}))
    assert [str(source.name) for source in walk([tmp_path / "a.zip"])] == ["a/up.txt", "a/root.txt"]


def test_a_link_in_an_archive_is_only_text(tmp_path):
    link = zipfile.ZipInfo("link.txt")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    (tmp_path / "other.txt").write_text("PRIVATE")
    (tmp_path / "a.zip").write_bytes(zipped({link: "other.txt"}))
    assert [source.read() for source in walk([tmp_path / "a.zip"])] == [b"other.txt"]


@given(st.integers(0, 400), st.binary(max_size=3), st.integers(0, 3))
@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_a_damaged_archive_gives_its_true_text_or_a_message(tmp_path, at, junk, cut):
    files = {"é.txt": "one two", "b.txt.gz": gzip.compress(b"three", mtime=0)}
    whole = zipped({zipfile.ZipInfo(name): content for name, content in files.items()})
    at %= len(whole)
    (path := tmp_path / f"{at}-{junk.hex()}-{cut}.zip").write_bytes(
        whole[:at] + junk + whole[at + cut :]
    )
    try:
        assert {source.read() for source in walk([path])} <= {b"one two", b"three"}
    except SensedriftError as error:
        assert path.name in error.message


def test_archives_nested_too_deep_are_refused(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"b.zip": zipped({"c.zip": zipped({"d.txt": "x"})})}))
    with pytest.raises(SensedriftError, match="nested"):
        walk([tmp_path / "a.zip"])


def test_an_archive_past_the_limit_is_refused_by_its_directory(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "MOST_ARCHIVE_BYTES", 1000)
    (tmp_path / "a.zip").write_bytes(zipped({"a.txt": "x" * 2000}))
    with pytest.raises(SensedriftError, match="past the limit"):
        walk([tmp_path / "a.zip"])


def test_a_file_that_unpacks_past_the_limit_is_refused(tmp_path):
    (tmp_path / "a.xml.gz").write_bytes(gzip.compress(b"x" * 3 * 2**20))
    with pytest.raises(SensedriftError, match="limit of 1 MB"):
        walk([tmp_path])[0].read(2**20)


@given(st.text("a\n\rß"))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_lines_do_not_depend_on_where_a_block_ends(tmp_path, monkeypatch, text):
    monkeypatch.setattr(decoding, "_BLOCK_CHARACTERS", 3)
    (tmp_path / "a.txt").write_bytes(text.encode())
    assert list(read_lines(walk([tmp_path])[0], "utf-8")) == text.splitlines()


def test_a_line_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "MOST_LINE_CHARACTERS", 100)
    (tmp_path / "a.txt").write_text("short\n" + "word " * 50)
    with pytest.raises(SensedriftError, match="past the limit"):
        list(read_lines(walk([tmp_path])[0]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_the_same_in_every_usual_encoding(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes("Die Feldzüge\r\n„Öl“ – café\r\n".encode(encoding))
    (source,) = walk([tmp_path])
    assert list(read_lines(source)) == ["Die Feldzüge", "„Öl“ – café"]
    assert read_text(source).startswith("Die Feldzüge")


def test_a_folder_that_links_to_itself_is_walked_once(tmp_path):
    (tmp_path / "a.txt").write_text("x")
    (tmp_path / "again").symlink_to(tmp_path)
    assert len(walk([tmp_path])) == 1


@pytest.mark.parametrize("start", ["Züge\nfährt\n", "Züge\rfährt\r", "\ufeffOne\r\ntwo\r\n"])
def test_a_stray_byte_in_utf_8_is_refused_by_its_line(tmp_path, start):
    (tmp_path / "a.txt").write_bytes(start.encode() + "café\n".encode("cp1252"))
    (source,) = walk([tmp_path])
    for read in read_text, lambda source: list(read_lines(source)):
        with pytest.raises(SensedriftError, match="line 3 has a character in another encoding"):
            read(source)


def test_a_code_page_that_resembles_utf_8_in_places_is_read(tmp_path):
    (tmp_path / "a.txt").write_bytes("„Gruß“ und „Kuß“".encode("cp1252"))
    assert read_text(walk([tmp_path])[0]) == "„Gruß“ und „Kuß“"

"""The limits that docs/formats.md states, at their real sizes."""

import gzip
import json
import subprocess
import sys
import zipfile

import pytest

from sensedrift.core.corpus.documents import (
    MOST_DOCUMENT_CHARACTERS,
    MOST_DOCUMENT_SENTENCES,
    Details,
    Sentence,
    in_parts,
)

READ_UNDER_A_CAP = """
import json, re, resource, sys
from pathlib import Path
from sensedrift.core.corpus import reading
from sensedrift.core.corpus.documents import Details
from sensedrift.core.corpus.formats.options import Options
from sensedrift.core.errors import SensedriftError
from sensedrift.core.files.sources import walk

held = int(re.search(r"VmData:\\s*(\\d+)", Path("/proc/self/status").read_text())[1]) << 10
resource.setrlimit(resource.RLIMIT_DATA, (held + 800 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (120, 120))

def refusal(path):
    try:
        (source,) = walk([path])
    except SensedriftError as error:
        return error.message
    (ending,) = reading.items(reading.File(source, Details(), "", True, 0), Options("en"))
    return ending.problem

print(json.dumps({path.name: refusal(path) for path in Path(sys.argv[1]).iterdir()}))
"""
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
ROW = "1\ta" + "\t_" * 8 + "\n"
OVERSIZED = {
    # name: its beginning, what follows for so many MB, and the cause that is to be named
    "line.txt.gz": ("", "word ", 8000, "line past the limit"),
    "line.vrt.gz": ("<text>\n<s>\n", "word ", 8000, "line past the limit"),
    "line.jsonl.gz": ('{"text": "', "word ", 8000, "line past the limit"),
    "cell.csv.gz": ('year,text\n1850,"', "word " * 20 + "\n", 8000, "field larger than"),
    "sentence.conllu.gz": ("", ROW, 8000, "sentence is past the limit"),
    "large.xml.gz": ("<TEI><text>", "word ", 8000, "limit of 256 MB"),
    "tags.xml.gz": ("<TEI><text>", "<a/>", 70, "limit of 16,000,000 tags"),
    "deep.xml.gz": ("<TEI><text>", "<hi>", 20, "cannot be read as XML"),
    "deep.jsonl.gz": ('{"text": ', "[", 10, "no JSON object"),
    "laughs.xml.gz": (f'<!DOCTYPE TEI [<!ENTITY e0 "ha">{LAUGHS}]><TEI>&e10;</TEI>', " ", 0, "XML"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux holds a process to RLIMIT_DATA.")
def test_input_far_past_a_limit_is_refused_within_a_cap_on_memory(tmp_path):
    for name, (head, unit, megabytes, _) in OVERSIZED.items():
        block = gzip.compress((unit * (2**20 // len(unit))).encode())
        (tmp_path / name).write_bytes(gzip.compress(head.encode()) + block * megabytes)
    with zipfile.ZipFile(tmp_path / "large.zip", "w") as archive:
        archive.writestr("a.txt", "x")
        archive.getinfo("a.txt").file_size = 201 * 2**30
    with zipfile.ZipFile(tmp_path / "outer.zip", "w") as archive:
        archive.write(tmp_path / "line.txt.gz", "inner.zip.gz")
    causes = {name: row[-1] for name, row in OVERSIZED.items()}
    causes |= {"large.zip": "200 GB", "outer.zip": "limit of 256 MB"}
    argv = [sys.executable, "-c", READ_UNDER_A_CAP, tmp_path]
    said = json.loads(subprocess.run(argv, stdout=subprocess.PIPE, check=True).stdout)
    assert {name: said[name] for name in causes if causes[name] not in said[name]} == {}


@pytest.mark.parametrize(
    ("text", "most"),
    [("A.", MOST_DOCUMENT_SENTENCES), ("a" * 3000, MOST_DOCUMENT_CHARACTERS // 3000)],
    ids=["sentences", "characters"],
)
def test_a_long_document_comes_in_parts_with_the_same_details(text, most):
    parts = list(in_parts(Details(1850), [Sentence(text)] * (2 * most + 1)))
    assert [len(part.sentences) for part in parts] == [most, most, 1]
    assert {part.details.year for part in parts} == {1850}

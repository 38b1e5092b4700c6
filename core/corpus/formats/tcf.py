"""TCF, the format of the Deutsches Textarchiv's annotated texts."""

from collections.abc import Iterator

from sensedrift.core.corpus import sentences
from sensedrift.core.corpus.documents import Document, in_parts
from sensedrift.core.corpus.formats import tei_header, xml
from sensedrift.core.corpus.formats.options import Options
from sensedrift.core.corpus.sentences import Word
from sensedrift.core.files.sources import Source


def read(source: Source, options: Options) -> Iterator[Document]:
    root = xml.parse(source, options.encoding)
    lemmas, tags, moderns = (
        {note.get("tokenIDs"): note.text or "" for note in root.iterfind(f".//{{*}}{path}")}
        for path in ("lemmas/{*}lemma", "POStags/{*}tag", "orthography/{*}correction")
    )
    words = {
        key: Word(token.text or "", lemmas.get(key, ""), tags.get(key, ""), moderns.get(key, ""))
        for token in root.iter("{*}token")
        for key in [token.get("ID")]
    }
    running = root.findtext(".//{*}TextCorpus/{*}text") or ""
    words = dict(zip(words, sentences.spaced_as(running, [*words.values()]), strict=True))
    listed = [line.get("tokenIDs", "").split() for line in root.iter("{*}sentence")]
    found = (
        sentence
        for keys in listed
        for sentence in sentences.annotated(words[key] for key in keys if key in words)
    )
    details = tei_header.details(root)
    return in_parts(details, found if listed else sentences.at_stops(words.values()))

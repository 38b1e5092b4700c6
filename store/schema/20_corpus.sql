-- A hash of its text.
ALTER TABLE documents ADD COLUMN digest BIGINT;
-- A document's sentences have the ids from first_sentence on.
ALTER TABLE documents ADD COLUMN first_sentence BIGINT;
ALTER TABLE documents ADD COLUMN sentences INTEGER;
-- By the user. `excluded` holds for these and for documents outside the restriction.
ALTER TABLE documents ADD COLUMN left_out BOOLEAN DEFAULT false;
-- The user has set some of its details, and no later import changes those.
ALTER TABLE documents ADD COLUMN corrected BOOLEAN DEFAULT false;
-- An era's undated sentences, which may be from any number of works.
ALTER TABLE documents ADD COLUMN pooled BOOLEAN DEFAULT false;

-- Open, hyphenated or closed. Only uses that a search found have one.
ALTER TABLE uses ADD COLUMN spelling TEXT;

-- Files that were read to their end. The fingerprint covers size, time and import options.
CREATE TABLE corpus_files (dataset_id BIGINT NOT NULL, source TEXT NOT NULL, fingerprint BIGINT NOT NULL);

-- Documents are imported in segments. The id is segment * 2^20 + the sentence's rank in it.
CREATE TABLE sentences (
    id BIGINT NOT NULL,
    dataset_id BIGINT NOT NULL,
    document_id BIGINT NOT NULL,
    position INTEGER NOT NULL,
    text TEXT NOT NULL,
    analysis TEXT                 -- the corpus's own tokens: form, lemma, tag and modern spelling
);

-- The vocabulary. Keys are spellings folded for searching.
CREATE TABLE words (
    id BIGINT NOT NULL,
    dataset_id BIGINT NOT NULL,
    form TEXT NOT NULL,
    modern TEXT NOT NULL,
    lemma TEXT NOT NULL,
    tag TEXT NOT NULL,            -- empty unless the corpus has tags
    form_key TEXT NOT NULL,
    key TEXT NOT NULL,
    lemma_key TEXT NOT NULL
);

-- Where a word occurs in a segment: little-endian 32-bit integers, sentence * 2^12 + token.
CREATE TABLE postings (
    dataset_id BIGINT NOT NULL,
    segment INTEGER NOT NULL,
    word_id BIGINT NOT NULL,
    count INTEGER NOT NULL,
    places BLOB NOT NULL
);

-- Only documents with one of the genres and one of the authors count, where any are listed.
CREATE TABLE restrictions (dataset_id BIGINT NOT NULL, field TEXT NOT NULL, value TEXT NOT NULL);

-- Forms that the user added to a target or excluded from it.
CREATE TABLE target_forms (target_id BIGINT NOT NULL, form TEXT NOT NULL, included BOOLEAN NOT NULL);

-- Single uses that the user excluded. `uses.excluded` holds for these and for excluded forms.
CREATE TABLE excluded_uses (target_id BIGINT NOT NULL, use_id BIGINT NOT NULL);

-- Compounds that the user pruned from a target's family, in lower case and without joints.
CREATE TABLE pruned_relatives (target_id BIGINT NOT NULL, name TEXT NOT NULL);

CREATE VIEW era_documents AS
WITH era_years AS (
    SELECT dataset_id, name, position, unnest(range(first_year, last_year + 1)) AS year FROM eras
)
SELECT d.*, coalesce(g.name, y.name) AS era, coalesce(g.position, y.position) AS era_position
FROM documents d
LEFT JOIN eras g ON g.dataset_id = d.dataset_id AND g."grouping" = d."grouping"
LEFT JOIN era_years y ON y.dataset_id = d.dataset_id AND y.year = d.year;

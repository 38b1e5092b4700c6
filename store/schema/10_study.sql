-- No keys are declared: DuckDB's indexes slow every bulk insert, and one writer at a time
-- checks what it needs to under the lock.

-- The format, the last run's number, each data set's latest grid, and the marks of marks.py.
CREATE TABLE meta (key TEXT NOT NULL, value TEXT NOT NULL);

CREATE TABLE datasets (
    id BIGINT NOT NULL,
    name TEXT NOT NULL,
    language TEXT NOT NULL,
    created TIMESTAMP NOT NULL DEFAULT make_timestamp(epoch_us(now()))
);

CREATE TABLE documents (
    id BIGINT NOT NULL,
    dataset_id BIGINT NOT NULL,
    source TEXT NOT NULL,
    title TEXT,
    author TEXT,
    genre TEXT,
    year INTEGER,
    "grouping" TEXT,
    tokens BIGINT NOT NULL DEFAULT 0,
    excluded BOOLEAN NOT NULL DEFAULT false
);

-- An era is a range of years or a grouping. Eras of one data set never overlap.
CREATE TABLE eras (
    dataset_id BIGINT NOT NULL,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    first_year INTEGER,
    last_year INTEGER,
    "grouping" TEXT
);

CREATE TABLE targets (
    id BIGINT NOT NULL,
    dataset_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    modifier TEXT,
    head TEXT,
    role TEXT NOT NULL DEFAULT 'target'
);

CREATE TABLE uses (
    id BIGINT NOT NULL,
    target_id BIGINT NOT NULL,
    identifier TEXT NOT NULL,
    ordinal BIGINT NOT NULL DEFAULT 0,  -- place in the file that it came from
    text TEXT NOT NULL,
    start INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    sentence_start INTEGER,             -- the target's sentence, where text is a longer context
    sentence_end INTEGER,
    normal_text TEXT,                   -- modern spelling, where the source has it
    normal_start INTEGER,
    normal_end INTEGER,
    year INTEGER,                       -- the use's own; else its document's holds
    "grouping" TEXT,
    document_id BIGINT,
    position INTEGER,                   -- of the sentence in the document
    excluded BOOLEAN NOT NULL DEFAULT false
);

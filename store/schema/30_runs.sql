-- How a vector was made. The id is a hash of the other columns.
CREATE TABLE vector_kinds (
    id BIGINT NOT NULL,
    model TEXT NOT NULL,
    revision TEXT NOT NULL,
    view TEXT NOT NULL,
    layers INTEGER[] NOT NULL,
    "window" INTEGER NOT NULL,
    precision TEXT NOT NULL
);

-- The key is a hash of the kind, the text and the span. Vectors are little-endian float16.
CREATE TABLE embeddings (
    key BIGINT NOT NULL,
    kind_id BIGINT NOT NULL,
    vector BLOB NOT NULL USING COMPRESSION uncompressed
);

-- Arrays in NumPy's .npz format, under a hash of their bytes, so that reruns share them.
-- Compressed, they would barely shrink, and reading one would unpack all its neighbours.
CREATE TABLE arrays (id BIGINT NOT NULL, npz BLOB NOT NULL USING COMPRESSION uncompressed);

CREATE TABLE runs (
    id INTEGER NOT NULL,
    dataset_id BIGINT NOT NULL,
    settings TEXT NOT NULL,       -- JSON
    eras TEXT NOT NULL,           -- JSON
    targets TEXT[] NOT NULL,      -- names, as asked for
    revision TEXT NOT NULL,       -- of the model
    versions TEXT NOT NULL,       -- JSON
    background BIGINT[][],        -- embedding keys of the background sample, by view
    notes TEXT[] NOT NULL DEFAULT [],
    created TIMESTAMP NOT NULL DEFAULT make_timestamp(epoch_us(now())),
    finished TIMESTAMP,
    cut_from INTEGER              -- of a finer or coarser cut: the run that did the work
);

CREATE TABLE results (
    run_id INTEGER NOT NULL,
    target_id BIGINT NOT NULL,
    fingerprint BIGINT NOT NULL,  -- of the target's uses when it ran
    senses INTEGER NOT NULL,
    vectors_id BIGINT NOT NULL,   -- arrays: the clustered uses' ids and vectors
    dendrogram_id BIGINT,         -- arrays
    cut INTEGER                   -- the granularity, where the user chose one for this target
);

-- The embeddings behind a result, in any number of rows. Pruning keeps these.
CREATE TABLE result_keys (run_id INTEGER NOT NULL, target_id BIGINT NOT NULL, keys BIGINT[] NOT NULL);

CREATE TABLE assignments (
    run_id INTEGER NOT NULL,
    target_id BIGINT NOT NULL,
    use_id BIGINT NOT NULL,
    era TEXT,
    sense INTEGER NOT NULL,       -- -1: unassigned
    typicality FLOAT NOT NULL,
    substitutes TEXT[],           -- of some uses: what the model would put in the target's place
    anchor BIGINT                 -- of a use assigned after clustering: the nearest clustered use
);

-- One row for each pair of eras.
CREATE TABLE scores (
    run_id INTEGER NOT NULL,
    target_id BIGINT NOT NULL,
    early TEXT NOT NULL,
    late TEXT NOT NULL,
    n_early INTEGER NOT NULL,
    n_late INTEGER NOT NULL,
    change DOUBLE,
    apd DOUBLE,
    prt DOUBLE,
    jsd DOUBLE,
    evidence TEXT,                -- JSON: intervals, p-values and what the verdict rests on
    control_rank DOUBLE           -- the share of control words that shifted less
);

-- How similar a compound's uses are to those of its modifier or head in the same era.
CREATE TABLE part_similarities (
    run_id INTEGER NOT NULL,
    target_id BIGINT NOT NULL,
    era TEXT,
    part TEXT NOT NULL,           -- modifier or head
    word TEXT NOT NULL,
    uses INTEGER NOT NULL,        -- of that word
    similarity DOUBLE
);

-- Users' corrections, replayed in order over any run's senses.
CREATE TABLE sense_edits (
    target_id BIGINT NOT NULL,
    position INTEGER NOT NULL,
    kind TEXT NOT NULL,
    groups BIGINT[][] NOT NULL,   -- of use ids
    name TEXT,                    -- of a cut: its granularity
    others BIGINT[] NOT NULL,     -- the other uses that were clustered then
    created TIMESTAMP NOT NULL DEFAULT make_timestamp(epoch_us(now()))
);

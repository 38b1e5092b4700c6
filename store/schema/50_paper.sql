-- Compositionality ratings hold for the whole store. The key is the compound, loosely spelled.
CREATE TABLE ratings (
    key TEXT NOT NULL,
    compound TEXT NOT NULL,
    whole DOUBLE,
    modifier DOUBLE,
    head DOUBLE,
    source TEXT NOT NULL
);

-- One row for each k that a k-means run tried.
CREATE TABLE sweeps (
    run_id INTEGER NOT NULL,
    k INTEGER NOT NULL,
    silhouette DOUBLE NOT NULL,
    inertia DOUBLE NOT NULL,
    chosen BOOLEAN NOT NULL
);

-- Every use that a k-means run clustered, of compounds and of the words that came with them.
CREATE TABLE joint_uses (
    run_id INTEGER NOT NULL,
    word_id BIGINT NOT NULL,      -- a target of any role
    use_id BIGINT NOT NULL,
    era TEXT,
    cluster INTEGER NOT NULL
);

-- The words that came with each compound: head, modifier, head family or modifier family.
-- A family's members that were pruned at the time have the relation 'pruned', and the word_id 0.
-- So has the compound's part as it was then, with the relation 'its head' or 'its modifier'.
CREATE TABLE joint_words (
    run_id INTEGER NOT NULL,
    target_id BIGINT NOT NULL,
    word_id BIGINT NOT NULL,
    word TEXT NOT NULL,
    relation TEXT NOT NULL
);

-- What a run needs to place further uses: contexts, centres or background. The key is a hash of the text
-- that they came from, by which runs share their contexts.
CREATE TABLE run_arrays (
    run_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    key BIGINT NOT NULL,
    array_id BIGINT NOT NULL
);

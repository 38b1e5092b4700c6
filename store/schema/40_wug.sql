-- What a WUG file says of a use beyond the table `uses`.
CREATE TABLE wug_uses (
    target_id BIGINT NOT NULL,
    use_id BIGINT NOT NULL,
    system_identifier TEXT,
    extra TEXT NOT NULL                 -- JSON: the other cells as written, and a hash of the file's path
);

CREATE TABLE judgments (
    id BIGINT NOT NULL,                 -- rises in the order of storing
    target_id BIGINT NOT NULL,
    use1 BIGINT NOT NULL,
    use2 BIGINT NOT NULL,
    annotator TEXT NOT NULL,
    value DOUBLE NOT NULL,              -- 1 to 4, or 0 for "cannot decide"
    comment TEXT NOT NULL DEFAULT '',
    round INTEGER,
    strategy TEXT,                      -- how sensedrift chose the pair; NULL if it did not
    extra TEXT                          -- JSON: the other cells as written
);

CREATE TABLE excluded_annotators (
    dataset_id BIGINT NOT NULL,
    annotator TEXT NOT NULL,
    reason TEXT NOT NULL
);

-- Senses from people. kind: graph, fused, published, gold, or model if read from an export.
CREATE TABLE clusters (
    target_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,                 -- the folder that they came from, or empty
    use_id BIGINT NOT NULL,
    cluster TEXT NOT NULL               -- a number or a sense's name; -1 is noise
);

-- How the graph and fused clusters of a target were found. A row of the kind `published` holds
-- only a fingerprint: the id of the last judgment that there was when such clusters were imported.
CREATE TABLE clusterings (
    target_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    settings TEXT NOT NULL,             -- JSON
    versions TEXT NOT NULL,             -- JSON
    fingerprint BIGINT NOT NULL,        -- of the graph, to tell when it has changed
    run INTEGER,                        -- whose similarities went into fused clusters
    loss DOUBLE NOT NULL,
    bound DOUBLE                        -- no clustering has a lower loss
);

CREATE TABLE sense_definitions (
    target_id BIGINT NOT NULL,
    sense TEXT NOT NULL,
    description TEXT NOT NULL
);

CREATE TABLE sense_choices (
    target_id BIGINT NOT NULL,
    use_id BIGINT NOT NULL,
    annotator TEXT NOT NULL,
    sense TEXT NOT NULL,
    comment TEXT NOT NULL
);

-- The uses and pairs that are put up for annotation.
CREATE TABLE sampled_uses (target_id BIGINT NOT NULL, use_id BIGINT NOT NULL);

CREATE TABLE planned_pairs (
    target_id BIGINT NOT NULL,
    instance TEXT NOT NULL,
    use1 BIGINT NOT NULL,
    use2 BIGINT NOT NULL,
    strategy TEXT,                      -- NULL for pairs that came in a file
    round INTEGER                       -- negated once the pair is withdrawn
);

CREATE TABLE control_answers (
    dataset_id BIGINT NOT NULL,
    annotator TEXT NOT NULL,
    question BIGINT NOT NULL,           -- a hash of its two contexts
    expected DOUBLE NOT NULL,
    value DOUBLE NOT NULL
);

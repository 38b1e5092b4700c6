-- Every use that counts, with its era. The era is NULL for uses between or outside the eras.
CREATE VIEW era_uses AS
WITH dated AS (
    SELECT u.* EXCLUDE (year, "grouping", excluded), t.dataset_id, d.title, d.author, d.genre,
           coalesce(d.pooled, false) AS pooled,
           coalesce(u.year, d.year) AS year, coalesce(u."grouping", d."grouping") AS "grouping"
    FROM uses u
    JOIN targets t ON t.id = u.target_id
    LEFT JOIN documents d ON d.id = u.document_id
    WHERE NOT u.excluded AND NOT coalesce(d.excluded, false)
), era_years AS (
    SELECT dataset_id, name, unnest(range(first_year, last_year + 1)) AS year FROM eras
)
SELECT u.*, coalesce(g.name, y.name) AS era
FROM dated u
LEFT JOIN eras g ON g.dataset_id = u.dataset_id AND g."grouping" = u."grouping"
LEFT JOIN era_years y ON y.dataset_id = u.dataset_id AND y.year = u.year;

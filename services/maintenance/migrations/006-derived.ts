export const derived = `
CREATE TABLE derivations (
  table_id uuid PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
  source_id uuid NOT NULL,
  -- With the ids of what it names. NULL where the SQL is the user's own.
  definition jsonb,
  sql text NOT NULL,
  -- Not foreign keys: a table that has lost an input stays, and says so.
  inputs uuid[] NOT NULL,
  is_stale boolean NOT NULL,
  error jsonb,
  -- What the last run found wrong with the query and its rows.
  report jsonb NOT NULL,
  -- The owner's storage quota, which a worker has no settings for.
  quota bigint,
  made_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON derivations (source_id);
`;

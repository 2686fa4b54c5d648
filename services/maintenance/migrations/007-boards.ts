export const boards = `
-- Each filter is kept with the ids of its table and column. A snapshot has the conditions that it was taken under.
ALTER TABLE boards ADD filters jsonb NOT NULL DEFAULT '[]', ADD frozen_at timestamptz, ADD frozen_where jsonb;

-- A text tile has no source. A snapshot's tile has its data in place of a query.
ALTER TABLE tiles ALTER source_id DROP NOT NULL, ADD text text, ADD width integer, ADD height integer NOT NULL DEFAULT 2, ADD frozen json;

-- An undo has left no time so far, so a table that has one to redo gets none until its next change.
ALTER TABLE tables ADD changed_at timestamptz;
UPDATE tables t SET changed_at = (SELECT max(created_at) FROM events WHERE table_id = t.id HAVING NOT bool_or(undone));
ALTER TABLE tables ALTER changed_at SET DEFAULT now();

-- A cache, so a crash may empty it.
CREATE UNLOGGED TABLE tile_results (
  tile_id uuid NOT NULL REFERENCES tiles ON DELETE CASCADE,
  key bytea NOT NULL,
  -- What it was made from, by the ids of its source and tables.
  states jsonb NOT NULL,
  data json NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (tile_id, key)
);
`;

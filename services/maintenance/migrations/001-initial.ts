export const initial = `
CREATE SCHEMA store;

-- Better Auth's tables, under its own column names.
CREATE TABLE users (
  id text PRIMARY KEY,
  name text NOT NULL,
  email text NOT NULL UNIQUE,
  "emailVerified" boolean NOT NULL,
  image text,
  "isAnonymous" boolean DEFAULT false,
  disabled boolean NOT NULL DEFAULT false,
  "lastSeenAt" timestamptz NOT NULL DEFAULT now(),
  "createdAt" timestamptz NOT NULL,
  "updatedAt" timestamptz NOT NULL
);
CREATE TABLE sessions (
  id text PRIMARY KEY,
  "userId" text NOT NULL REFERENCES users ON DELETE CASCADE,
  token text NOT NULL UNIQUE,
  "expiresAt" timestamptz NOT NULL,
  "ipAddress" text,
  "userAgent" text,
  "createdAt" timestamptz NOT NULL,
  "updatedAt" timestamptz NOT NULL
);
CREATE INDEX ON sessions ("userId");
CREATE TABLE accounts (
  id text PRIMARY KEY,
  "userId" text NOT NULL REFERENCES users ON DELETE CASCADE,
  "accountId" text NOT NULL,
  "providerId" text NOT NULL,
  password text,
  "accessToken" text,
  "refreshToken" text,
  "idToken" text,
  "accessTokenExpiresAt" timestamptz,
  "refreshTokenExpiresAt" timestamptz,
  scope text,
  "createdAt" timestamptz NOT NULL,
  "updatedAt" timestamptz NOT NULL
);
CREATE INDEX ON accounts ("userId");
CREATE TABLE verifications (
  id text PRIMARY KEY,
  identifier text NOT NULL,
  value text NOT NULL,
  "expiresAt" timestamptz NOT NULL,
  "createdAt" timestamptz NOT NULL,
  "updatedAt" timestamptz NOT NULL
);

-- Roles belong to the whole cluster, so each database names its own group.
CREATE TABLE installation (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  reader_group text NOT NULL DEFAULT 'readers_' || left(md5(gen_random_uuid()::text), 16),
  secret_fingerprint text
);
INSERT INTO installation DEFAULT VALUES;

-- No cascade from users: a source has a role, physical tables and files that must go first.
CREATE TABLE sources (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  owner_id text REFERENCES users,
  kind text NOT NULL CHECK ((kind = 'demo') = (owner_id IS NULL)),
  name text NOT NULL,
  description text,
  namespace text NOT NULL UNIQUE,
  time_zone text NOT NULL,
  glossary jsonb NOT NULL DEFAULT '[]',
  example_questions text[] NOT NULL DEFAULT '{}',
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON sources (owner_id);
CREATE UNIQUE INDEX one_demo ON sources (kind) WHERE kind = 'demo';

CREATE TABLE verified_questions (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  position bigint GENERATED ALWAYS AS IDENTITY,
  source_id uuid NOT NULL REFERENCES sources ON DELETE CASCADE,
  question text NOT NULL,
  sql text NOT NULL,
  chart jsonb,
  UNIQUE (source_id, question)
);

CREATE TABLE jobs (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  sequence bigint GENERATED ALWAYS AS IDENTITY,
  source_id uuid NOT NULL REFERENCES sources ON DELETE CASCADE,
  kind text NOT NULL,
  input jsonb NOT NULL,
  status text NOT NULL DEFAULT 'waiting',
  progress real NOT NULL DEFAULT 0,
  result jsonb,
  error jsonb,
  attempt integer NOT NULL DEFAULT 0,
  -- While running, the end of the lease. While waiting, when to suspect that the message was lost.
  due_at timestamptz NOT NULL DEFAULT now() + interval '30 seconds',
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON jobs (source_id);

CREATE TABLE uploads (
  id uuid PRIMARY KEY,
  source_id uuid NOT NULL REFERENCES sources ON DELETE CASCADE,
  file_name text NOT NULL,
  bytes bigint NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON uploads (source_id);

CREATE TABLE tables (
  id uuid PRIMARY KEY,
  source_id uuid NOT NULL REFERENCES sources ON DELETE CASCADE,
  name text NOT NULL,
  description text,
  position bigint[] NOT NULL,
  revision integer NOT NULL DEFAULT 1,
  version_id uuid NOT NULL,
  -- The highest ids that any version has shown, since none is ever used again.
  last_row_id integer NOT NULL,
  last_column_id integer NOT NULL,
  -- By column id, and outside the versions, so that undo does not take them back.
  column_descriptions jsonb NOT NULL DEFAULT '{}',
  profile_job_id uuid REFERENCES jobs ON DELETE SET NULL,
  UNIQUE (source_id, name)
);

-- A new table's first version is written before the table has a name.
CREATE TABLE versions (
  id uuid PRIMARY KEY,
  table_id uuid NOT NULL REFERENCES tables ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
  columns jsonb NOT NULL,
  row_count integer NOT NULL,
  bytes bigint NOT NULL,
  lineage jsonb NOT NULL,
  profile jsonb NOT NULL,
  -- NULL while the profile is fresh; after an edit, the last revision that it describes.
  profile_stale_after integer
);
CREATE INDEX ON versions (table_id);
ALTER TABLE tables ADD FOREIGN KEY (version_id) REFERENCES versions;

-- A job may still be reading what is deleted, so physical tables and files are removed afterwards.
CREATE TABLE trashed_versions (id uuid PRIMARY KEY);
CREATE TABLE trashed_files (prefix text PRIMARY KEY, emptied boolean NOT NULL DEFAULT false, until timestamptz NOT NULL);
CREATE FUNCTION trash_version() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN INSERT INTO app.trashed_versions VALUES (OLD.id); RETURN NULL; END $$;
CREATE TRIGGER trash AFTER DELETE ON versions FOR EACH ROW EXECUTE FUNCTION trash_version();

CREATE TABLE history (
  table_id uuid NOT NULL REFERENCES tables ON DELETE CASCADE,
  -- The revision that the change was made on.
  revision integer NOT NULL,
  change jsonb NOT NULL,
  undone boolean NOT NULL DEFAULT false,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (table_id, revision)
);

CREATE TABLE cleanings (
  id uuid PRIMARY KEY,
  table_id uuid NOT NULL REFERENCES tables ON DELETE CASCADE,
  job_id uuid NOT NULL REFERENCES jobs ON DELETE CASCADE,
  apply_job_id uuid REFERENCES jobs ON DELETE SET NULL,
  preset text,
  recipe jsonb,
  base_revision integer,
  candidate_id uuid REFERENCES versions ON DELETE SET NULL,
  impact jsonb,
  -- For a file that is appended or replaces the table: its rows as they were read, and its report.
  staged_id uuid REFERENCES versions ON DELETE SET NULL,
  merge jsonb,
  undone boolean NOT NULL DEFAULT false,
  previewed_at timestamptz,
  applied_at timestamptz
);
CREATE INDEX ON cleanings (table_id);
CREATE INDEX ON cleanings (candidate_id);
CREATE INDEX ON cleanings (staged_id);

CREATE TABLE recipes (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  owner_id text NOT NULL REFERENCES users ON DELETE CASCADE,
  recipe jsonb NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON recipes (owner_id);

CREATE TABLE relationships (
  from_table uuid NOT NULL REFERENCES tables ON DELETE CASCADE,
  from_column integer NOT NULL,
  to_table uuid NOT NULL REFERENCES tables ON DELETE CASCADE,
  to_column integer NOT NULL,
  status text NOT NULL,
  -- For a likely one, how well its names agree.
  strength integer,
  PRIMARY KEY (from_table, from_column, to_table, to_column)
);
CREATE INDEX ON relationships (to_table);

-- The part of a diff that comparing a candidate with its base cannot tell.
CREATE TABLE removed_rows (
  candidate_id uuid NOT NULL REFERENCES versions ON DELETE CASCADE,
  row_id bigint NOT NULL,
  reason text NOT NULL,
  duplicate_of bigint,
  PRIMARY KEY (candidate_id, row_id)
);

CREATE TABLE conversations (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  owner_id text NOT NULL REFERENCES users ON DELETE CASCADE,
  source_id uuid NOT NULL REFERENCES sources ON DELETE CASCADE,
  title text,
  result_count integer NOT NULL DEFAULT 0,
  updated_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON conversations (owner_id);
CREATE INDEX ON conversations (source_id);

-- json, not jsonb: a model may write \\u0000, and a chart's keys keep their order.
CREATE TABLE turns (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  conversation_id uuid NOT NULL REFERENCES conversations ON DELETE CASCADE,
  position integer NOT NULL,
  question text NOT NULL,
  provider text NOT NULL,
  model text NOT NULL,
  prompt_version text,
  status text NOT NULL DEFAULT 'running',
  token_hash bytea NOT NULL UNIQUE,
  lease_until timestamptz NOT NULL,
  stop_requested boolean NOT NULL DEFAULT false,
  events json NOT NULL DEFAULT '[]',
  messages json NOT NULL DEFAULT '[]',
  steps integer NOT NULL DEFAULT 0,
  input_tokens integer NOT NULL DEFAULT 0,
  output_tokens integer NOT NULL DEFAULT 0,
  created_at timestamptz NOT NULL DEFAULT now(),
  UNIQUE (conversation_id, position)
);

CREATE TABLE results (
  conversation_id uuid NOT NULL REFERENCES conversations ON DELETE CASCADE,
  number integer NOT NULL,
  sql text NOT NULL,
  result json NOT NULL,
  PRIMARY KEY (conversation_id, number)
);

CREATE TABLE boards (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  owner_id text NOT NULL REFERENCES users ON DELETE CASCADE,
  name text NOT NULL,
  tile_order uuid[] NOT NULL DEFAULT '{}',
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON boards (owner_id);

CREATE TABLE tiles (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  sequence bigint GENERATED ALWAYS AS IDENTITY,
  board_id uuid NOT NULL REFERENCES boards ON DELETE CASCADE,
  source_id uuid NOT NULL REFERENCES sources ON DELETE CASCADE,
  title text NOT NULL,
  sql text NOT NULL,
  chart jsonb,
  wide boolean NOT NULL
);
CREATE INDEX ON tiles (board_id);
CREATE INDEX ON tiles (source_id);

-- The secret is kept as it is, so that its owner can copy the link again. It opens nothing but rows of this database.
CREATE TABLE shares (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  owner_id text NOT NULL REFERENCES users ON DELETE CASCADE,
  board_id uuid UNIQUE REFERENCES boards ON DELETE CASCADE,
  turn_id uuid UNIQUE REFERENCES turns ON DELETE CASCADE,
  secret text NOT NULL UNIQUE,
  created_at timestamptz NOT NULL DEFAULT now(),
  CHECK ((board_id IS NULL) <> (turn_id IS NULL))
);
CREATE INDEX ON shares (owner_id);

CREATE TABLE api_tokens (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  owner_id text NOT NULL REFERENCES users ON DELETE CASCADE,
  name text NOT NULL,
  hash bytea NOT NULL UNIQUE,
  read_only boolean NOT NULL,
  source_id uuid REFERENCES sources ON DELETE CASCADE,
  created_at timestamptz NOT NULL DEFAULT now(),
  last_used_at timestamptz
);
CREATE INDEX ON api_tokens (owner_id);
CREATE INDEX ON api_tokens (source_id);

CREATE TABLE token_use (
  user_id text REFERENCES users ON DELETE SET NULL,
  provider text NOT NULL,
  input_tokens integer NOT NULL,
  output_tokens integer NOT NULL,
  used_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON token_use (used_at);
CREATE INDEX ON token_use (user_id);

CREATE TABLE rate_windows (key text PRIMARY KEY, used integer NOT NULL, ends_at timestamptz NOT NULL);
`;

-- A catalogue as its first version wrote it. Every later version must open this: never edit it.
CREATE TABLE kysely_migration (
  name varchar(255) not null primary key,
  timestamp varchar(255) not null
);
CREATE TABLE kysely_migration_lock (
  id varchar(255) not null primary key,
  is_locked integer default 0 not null
);
CREATE TABLE archives (
  id text primary key,
  name text not null,
  case_number text,
  created_at double precision not null,
  expires_at double precision,
  owner_id text not null,
  owner_name text not null,
  access text not null,
  example text unique,
  family text not null,
  cluster_key text,
  known_clusters text not null,
  digest text,
  zones text not null,
  arriving integer not null,
  state text not null,
  error text,
  lease_id text,
  lease_until double precision not null,
  attempts integer not null,
  progress text,
  revision text,
  index_format integer,
  summary text
);
CREATE TABLE uploads (
  id text primary key,
  name text not null,
  owner_id text not null,
  size double precision,
  received double precision not null,
  bytes_per_second double precision,
  complete integer not null,
  resumable integer not null,
  sha256 text,
  local_path text,
  local_stamp text,
  updated_at double precision not null
);
CREATE TABLE archive_uploads (
  archive_id text not null references archives (id) on delete cascade,
  upload_id text not null references uploads (id),
  added_at double precision not null,
  indexed integer not null,
  constraint archive_uploads_key primary key (archive_id, upload_id)
);
CREATE TABLE garbage (
  key text primary key,
  due_at double precision not null
);
CREATE TABLE notes (
  id text primary key,
  archive_id text not null references archives (id) on delete cascade,
  text text not null,
  anchor text not null,
  view text,
  author_id text not null,
  author text not null,
  created_at double precision not null,
  updated_at double precision not null
);
CREATE TABLE verdicts (
  archive_id text not null references archives (id) on delete cascade,
  finding_id text not null,
  verdict text not null,
  author text not null,
  updated_at double precision not null,
  constraint verdicts_key primary key (archive_id, finding_id)
);
CREATE TABLE links (
  code text primary key,
  archive_id text not null references archives (id) on delete cascade,
  other_archive_id text references archives (id) on delete cascade,
  view text not null,
  title text,
  author text not null,
  created_at double precision not null
);
CREATE TABLE sessions (
  digest text primary key,
  identity text not null,
  expires_at double precision not null
);
CREATE TABLE access_log (
  id integer primary key,
  time double precision not null,
  login text not null,
  action text not null,
  archive_id text not null,
  archive_name text not null,
  detail text
);
CREATE INDEX archives_created_at on archives (created_at);
CREATE INDEX archives_family on archives (family);
CREATE INDEX archives_digest on archives (digest);
CREATE INDEX archives_state on archives (state);
CREATE INDEX archive_uploads_upload_id on archive_uploads (upload_id);
CREATE INDEX notes_archive_id on notes (archive_id);
CREATE INDEX links_archive_id on links (archive_id);
CREATE INDEX links_other_archive_id on links (other_archive_id);
CREATE INDEX access_log_archive_id on access_log (archive_id);

INSERT INTO kysely_migration VALUES ('0001-catalogue', '2024-05-02T09:00:00.000Z');
INSERT INTO kysely_migration_lock VALUES ('migration_lock', 0);
-- Its index is of format 0, older than any version reads, and so must be rebuilt from the original.
INSERT INTO archives VALUES (
  'archive00001', 'Shop outage', '04001234', 1714640400000, NULL, 'oidc:ana', 'Ana',
  '{"visibility":"restricted","users":["ben@example.com"],"groups":["cleared"]}',
  NULL, 'archive00001', NULL, '[]', '70e58ae7caed9d4bd47dc7be48186f84b2358bddb489d51bfdab451cff65fdf0',
  '[{"path":"journal","offsetMinutes":120}]', 0, 'ready', NULL, NULL, 0, 1, NULL, 'revision0001', 0,
  '{"cluster":{"id":null,"version":null,"platform":null,"networkType":null},"counts":{"nodes":0,"pods":0,"operators":0,"events":0,"logLines":2},"collectedAt":null,"problems":[],"incomplete":false}'
);
INSERT INTO uploads VALUES (
  'upload000001', 'cart.log', 'oidc:ana', 110, 110, NULL, 1, 1,
  '70e58ae7caed9d4bd47dc7be48186f84b2358bddb489d51bfdab451cff65fdf0', NULL, NULL, 1714640400000
);
INSERT INTO archive_uploads VALUES ('archive00001', 'upload000001', 1714640400000, 1);
INSERT INTO notes VALUES (
  'note00000001', 'archive00001', 'On a line',
  '{"type":"line","path":"cart.log","line":2,"text":"error: the cart has no wheels","time":"2024-05-01T12:00:07.000400Z"}',
  '/a/archive00001/files?path=cart.log&line=2', 'oidc:ana', 'Ana', 1714640401000, 1714640401000
), (
  'note00000002', 'archive00001', 'On a moment', '{"type":"moment","time":"2024-05-01T12:00:00Z"}',
  NULL, 'oidc:ben', 'Ben', 1714640402000, 1714640402000
), (
  'note00000003', 'archive00001', 'On a range', '{"type":"range","from":"2024-05-01T12:00:00Z","to":"2024-05-01T12:01:00Z"}',
  NULL, 'oidc:ben', 'Ben', 1714640403000, 1714640403000
), (
  'note00000004', 'archive00001', 'On a finding', '{"type":"finding","findingId":"finding-1","time":null}',
  NULL, 'oidc:ben', 'Ben', 1714640404000, 1714640404000
);
INSERT INTO verdicts VALUES ('archive00001', 'finding-1', 'confirmed', 'Ben', 1714640405000);
INSERT INTO links VALUES (
  'link000001', 'archive00001', NULL, '/a/archive00001/logs?q=wheels', 'No wheels', 'Ana', 1714640406000
);
INSERT INTO sessions VALUES (
  '92a25fbe10db0901937f9a5432013cd98fef0508fbf6f6f6b301c5964aecd77c',
  '{"id":"oidc:ana","login":"ana@example.com","name":"Ana","groups":[]}', 32503680000000
);
INSERT INTO access_log (time, login, action, archive_id, archive_name, detail)
  VALUES (1714640400000, 'ana@example.com', 'upload', 'archive00001', 'Shop outage', 'cart.log');

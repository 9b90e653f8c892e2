-- Turns format 2 into format 3.

-- A course's students and assignments as they were last taken up, which tells a changed id from a
-- new one. A name is empty where the roster gives none.
CREATE TABLE enrolled (account TEXT PRIMARY KEY, name TEXT NOT NULL) STRICT;
CREATE TABLE assigned (problem TEXT PRIMARY KEY) STRICT;

-- Not every session lasts the seven days that all had.
ALTER TABLE sessions RENAME COLUMN at TO ends;
UPDATE sessions SET ends = ends + 7 * 24 * 60 * 60 * 1000;

-- The same for one form that is sent twice.
ALTER TABLE messages ADD COLUMN sending TEXT;

-- The hash of the sources that were judged, by which a list knows whose marks they are.
ALTER TABLE judgements ADD COLUMN source TEXT;
UPDATE judgements SET source = findings ->> 'source_digest';
DROP INDEX judgements_in_brief;
CREATE INDEX judgements_in_brief
    ON judgements (run, round, verdict, explained, score, edition, source);

-- What a student has in an assignment's editor. There is no key, so that two ids can be joined:
-- the row that was saved last is the draft.
CREATE TABLE drafts (
    account TEXT NOT NULL,
    problem TEXT NOT NULL,
    at INTEGER NOT NULL,
    files TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX drafts_by_account ON drafts (account, problem);

-- The name of whoever handed it in for the student. Such a run can be taken back, and is then in no list.
ALTER TABLE runs ADD COLUMN staff TEXT;
ALTER TABLE runs ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;

-- An assignment's comments. A decision says on which of a student's lines each one stands.
CREATE TABLE comments (
    id INTEGER PRIMARY KEY,
    problem TEXT NOT NULL,
    comment TEXT NOT NULL -- JSON
) STRICT;

-- The assignments whose held marks have been released.
CREATE TABLE released (problem TEXT PRIMARY KEY) STRICT;

-- A student's question about a hand-in, or their wish for a second look at it.
CREATE TABLE requests (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    account TEXT NOT NULL,
    problem TEXT NOT NULL,
    run INTEGER NOT NULL REFERENCES runs,
    second_look INTEGER NOT NULL,
    text TEXT NOT NULL,
    sending TEXT NOT NULL,
    answer TEXT NOT NULL DEFAULT 'null' -- JSON
) STRICT;
CREATE INDEX requests_by_account ON requests (account);

-- One entry for each form that the staff have sent, and a step for each thing that it changed.
CREATE TABLE history (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    staff TEXT NOT NULL,
    staff_name TEXT NOT NULL,
    problem TEXT NOT NULL,
    undoes INTEGER UNIQUE REFERENCES history
) STRICT;
CREATE TABLE steps (
    entry INTEGER NOT NULL REFERENCES history,
    account TEXT,
    step TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX steps_by_entry ON steps (entry, account);

-- Who is marking whom.
CREATE TABLE claims (
    account TEXT NOT NULL,
    problem TEXT NOT NULL,
    marker TEXT NOT NULL,
    at INTEGER NOT NULL
) STRICT;

-- The LMS: our key, its addresses, its course, its people, its columns, and what was sent to them.
CREATE TABLE lms (
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    account TEXT UNIQUE, -- a person's
    record TEXT NOT NULL, -- JSON
    PRIMARY KEY (kind, key)
) STRICT;

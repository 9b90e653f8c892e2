-- Turns format 2 into format 3.

-- A course's students and assignments as they were last taken up, which tells a changed id from a
-- new one. A name is empty where the roster gives none.
CREATE TABLE enrolled (account TEXT PRIMARY KEY, name TEXT NOT NULL) STRICT;
CREATE TABLE assigned (problem TEXT PRIMARY KEY) STRICT;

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

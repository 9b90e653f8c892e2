-- From format 1. A new database is made in format 1 and then takes this step too.

-- The same for one form that is sent twice.
ALTER TABLE runs ADD COLUMN sending TEXT;
CREATE UNIQUE INDEX runs_by_sending ON runs (team, sending);

-- `explained` is now 1 with hints, and 2 once a fix has been searched for.
ALTER TABLE judgements ADD COLUMN score REAL;
ALTER TABLE judgements ADD COLUMN edition TEXT;
-- Lists are read from this alone, and so never page through the findings.
CREATE INDEX judgements_in_brief ON judgements (run, round, verdict, explained, score, edition);

-- The cases that a course's judgements were made on.
CREATE TABLE editions (id TEXT PRIMARY KEY, cases TEXT NOT NULL /* JSON */) STRICT;

-- What a teacher has decided about one student's work on one assignment.
CREATE TABLE decisions (
    account TEXT NOT NULL,
    problem TEXT NOT NULL,
    decision TEXT NOT NULL, -- JSON
    PRIMARY KEY (account, problem)
) STRICT;

ALTER TABLE messages ADD COLUMN answered_at INTEGER;
ALTER TABLE messages ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;
-- The contest had started. If its start has since been put later, that was a rehearsal.
ALTER TABLE messages ADD COLUMN after_start INTEGER NOT NULL DEFAULT 0;
UPDATE messages SET after_start = EXISTS (SELECT 1 FROM runs WHERE runs.at <= messages.at);

-- Moments are milliseconds since 1970. Teams are named by id, and problems by letter.

CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    team TEXT NOT NULL,
    problem TEXT NOT NULL,
    language TEXT NOT NULL,
    -- One more for each rejudge. A run waits until it has a judgement of this round.
    round INTEGER NOT NULL DEFAULT 1
) STRICT;
CREATE INDEX runs_by_team ON runs (team, at);

CREATE TABLE files (
    run INTEGER NOT NULL REFERENCES runs,
    path TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (run, path)
) STRICT;

-- The key is what makes it once a round, whichever process gets there first.
CREATE TABLE judgements (
    run INTEGER NOT NULL REFERENCES runs,
    round INTEGER NOT NULL,
    at INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    explained INTEGER NOT NULL,
    findings TEXT NOT NULL, -- JSON
    PRIMARY KEY (run, round)
) STRICT;

-- One more for each rejudge, which tells a live server to read the problem again.
CREATE TABLE revisions (problem TEXT PRIMARY KEY, revision INTEGER NOT NULL) STRICT;

CREATE TABLE passwords (account TEXT PRIMARY KEY, salt TEXT NOT NULL, hash TEXT NOT NULL) STRICT;

CREATE TABLE sessions (hash TEXT PRIMARY KEY, account TEXT NOT NULL, at INTEGER NOT NULL) STRICT;

-- A team's question, or an announcement, which has no team and no question.
CREATE TABLE messages (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    team TEXT,
    problem TEXT,
    question TEXT,
    answer TEXT,
    public INTEGER NOT NULL
) STRICT;

CREATE TABLE unfreezings (at INTEGER NOT NULL) STRICT;

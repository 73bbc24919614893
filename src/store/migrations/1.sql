-- Version 1. A released version is never edited: add a migration instead.
-- Each *_key column holds a name in the form in which names are compared.

CREATE TABLE players (
    name_key TEXT PRIMARY KEY,
    name     TEXT NOT NULL,
    password TEXT -- an Argon2 hash in PHC form
) STRICT, WITHOUT ROWID;

CREATE TABLE games (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    game          TEXT NOT NULL,
    rules         TEXT NOT NULL,
    spots         INTEGER NOT NULL,
    level         TEXT NOT NULL,
    first_name    TEXT NOT NULL,
    first_key     TEXT NOT NULL,
    second_name   TEXT, -- null for the computer
    second_key    TEXT,
    seed          INTEGER NOT NULL, -- the bits of an unsigned number
    seed_chosen   INTEGER NOT NULL,
    steps         INTEGER NOT NULL DEFAULT 0,
    decisions     TEXT NOT NULL DEFAULT '', -- 1 to erase or throw again, 0 to pass or bank
    gave_up       INTEGER, -- seat 1 or 2
    hinted        INTEGER NOT NULL DEFAULT 0,
    played_at     INTEGER NOT NULL, -- Unix milliseconds
    -- These follow from the rest, and spare lists and statistics from replaying every game.
    first_points  INTEGER NOT NULL DEFAULT 0,
    second_points INTEGER NOT NULL DEFAULT 0,
    winner        INTEGER, -- seat 1 or 2
    lowest        REAL -- the winner's lowest chance, unless a player gave up
) STRICT;

CREATE INDEX unfinished ON games (played_at) WHERE winner IS NULL;

CREATE TABLE scores (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    name         TEXT NOT NULL,
    name_key     TEXT NOT NULL,
    total        INTEGER NOT NULL, -- after five rounds
    sudden_death INTEGER NOT NULL, -- the deciding face, or 0
    rules        TEXT NOT NULL,
    level        TEXT,
    date         TEXT, -- YYYY-MM-DD, or YYYY-MM-DDTHH:MM:SSZ
    game_id      INTEGER UNIQUE -- null for an import
) STRICT;

-- In rank order, with the key so that a search by name need not visit the table.
CREATE INDEX ranking ON scores (rules, total DESC, sudden_death > 0, date, id, name_key);

-- A quarter of the size, for counting.
CREATE INDEX totals ON scores (rules, total);

-- Every coin and die drawn from a seed that nobody chose.
CREATE TABLE draws (
    sides    INTEGER NOT NULL, -- 0 for the coin
    computer INTEGER NOT NULL,
    face     INTEGER NOT NULL,
    count    INTEGER NOT NULL,
    PRIMARY KEY (sides, computer, face)
) STRICT, WITHOUT ROWID;

-- One row: the state of leaderboard.csv.
CREATE TABLE mirror (
    stale  INTEGER NOT NULL,
    digest BLOB -- BLAKE2b-256 of what was last written
) STRICT;

INSERT INTO mirror VALUES (0, NULL);

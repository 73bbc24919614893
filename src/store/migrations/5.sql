-- Version 5.

-- A player keeps their id through a rename, so a running server can tell who is who. It is random,
-- so that players in different files are not mistaken for each other.
CREATE TABLE players_with_ids (
    name_key TEXT PRIMARY KEY,
    name     TEXT NOT NULL,
    password TEXT, -- an Argon2 hash in PHC form
    id       INTEGER NOT NULL UNIQUE DEFAULT (random())
) STRICT, WITHOUT ROWID;

INSERT INTO players_with_ids (name_key, name, password) SELECT * FROM players;
DROP TABLE players;
ALTER TABLE players_with_ids RENAME TO players;

-- Whether its time has run out. Setting the clock back does not undo this.
ALTER TABLE tournaments ADD COLUMN closed INTEGER NOT NULL DEFAULT 0;
-- In milliseconds, as the host asked. ends_at moves when the clock is set, and this does not.
ALTER TABLE tournaments ADD COLUMN length INTEGER NOT NULL DEFAULT 0;
UPDATE tournaments SET length = ends_at - starts_at;

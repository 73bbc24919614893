-- Version 7: running a lesson.

ALTER TABLE tournaments ADD COLUMN hard_stop INTEGER NOT NULL DEFAULT 0;
-- In Unix milliseconds. It is null unless the tournament is paused.
ALTER TABLE tournaments ADD COLUMN paused_at INTEGER;

-- The steps at which a server decided for a person, parted by spaces.
ALTER TABLE games ADD COLUMN server_steps TEXT NOT NULL DEFAULT '';
-- Whether a server finished the game for both players, at a tournament's hard stop.
ALTER TABLE games ADD COLUMN played_out INTEGER NOT NULL DEFAULT 0;

-- The names that a server's host has removed, in that order.
CREATE TABLE removed (
    name_key TEXT NOT NULL UNIQUE,
    name     TEXT NOT NULL
) STRICT;

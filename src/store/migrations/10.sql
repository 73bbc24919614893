-- Version 10: a class's experiments in the lab.

CREATE TABLE experiments (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    lesson      INTEGER NOT NULL,
    experiment  TEXT NOT NULL, -- such as 'dice --count 2 --sides 6'
    loaded_face INTEGER,       -- of a mystery die that is loaded
    is_open     INTEGER NOT NULL DEFAULT 1
) STRICT;

-- All that has happened in each, in order. The tallies are added up from these.
CREATE TABLE experiment_steps (
    id            INTEGER PRIMARY KEY,
    experiment_id INTEGER NOT NULL,
    player_id     INTEGER, -- this and the name are null for the host's steps
    name_key      TEXT,
    name          TEXT,    -- the name outlasts a player who is taken off the list
    step          TEXT NOT NULL -- JSON
) STRICT;

CREATE INDEX steps_by_experiment ON experiment_steps (experiment_id);

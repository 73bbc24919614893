-- Version 6: one-round games, and Name Chain's coach.

ALTER TABLE games ADD COLUMN rounds TEXT NOT NULL DEFAULT '3';
ALTER TABLE tournaments ADD COLUMN rounds TEXT NOT NULL DEFAULT '3';

-- What choosing at random would have given away. It is null until it has been worked out for an
-- older game, which also finds that game's mistakes.
ALTER TABLE skill ADD COLUMN random REAL;

-- A person's big mistakes in Name Chain, which come back as puzzles until they are solved.
CREATE TABLE mistakes (
    game_id INTEGER NOT NULL,
    step    INTEGER NOT NULL,
    seat    INTEGER NOT NULL, -- 1 or 2
    board   TEXT NOT NULL, -- as in x.../.o../..../....
    row     INTEGER NOT NULL, -- from 0
    tries   INTEGER NOT NULL DEFAULT 0,
    solved  INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, step)
) STRICT, WITHOUT ROWID;

CREATE TABLE puzzle_runs (
    name_key TEXT PRIMARY KEY,
    best     INTEGER NOT NULL -- the most puzzles solved in a row
) STRICT, WITHOUT ROWID;

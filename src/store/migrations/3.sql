-- Version 3. In games, `spots` is also Name Chain's rows, and a decision's digit also its column.

-- Both seats of each finished game with decisions. It follows from the game, and is filled in for
-- older games when the statistics are first opened.
CREATE TABLE skill (
    game_id   INTEGER NOT NULL,
    seat      INTEGER NOT NULL, -- 1 or 2
    decisions INTEGER NOT NULL,
    given     REAL NOT NULL, -- the chance of winning that they gave away
    easy      REAL NOT NULL, -- what those levels would have, in the same positions
    normal    REAL NOT NULL,
    PRIMARY KEY (game_id, seat)
) STRICT, WITHOUT ROWID;

CREATE TABLE daily (
    name_key   TEXT NOT NULL,
    day        TEXT NOT NULL, -- YYYY-MM-DD
    answers    TEXT NOT NULL, -- a column's digit for each puzzle so far
    on_the_day INTEGER NOT NULL, -- whether the first was given that day
    PRIMARY KEY (name_key, day)
) STRICT, WITHOUT ROWID;

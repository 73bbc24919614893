-- Version 9: a record of each lesson, and a pause for all of it. Times are in Unix milliseconds.

-- A lesson gets its row when the first person comes, or else when its host ends it.
CREATE TABLE lesson_records (
    number   INTEGER PRIMARY KEY, -- as in the table `lesson`
    began_at INTEGER NOT NULL
) STRICT;

-- Everyone who was on the list at a lesson.
CREATE TABLE attendance (
    lesson   INTEGER NOT NULL,
    name_key TEXT NOT NULL,
    name     TEXT NOT NULL,
    present  INTEGER NOT NULL DEFAULT 0,
    host     INTEGER NOT NULL DEFAULT 0, -- whether the host played under this name
    removed  INTEGER NOT NULL DEFAULT 0, -- this is set when the lesson ends
    PRIMARY KEY (lesson, name_key)
) STRICT, WITHOUT ROWID;

-- The games that were begun or finished in a lesson.
CREATE TABLE lesson_games (
    lesson   INTEGER NOT NULL,
    game_id  INTEGER NOT NULL,
    finished INTEGER NOT NULL, -- in that lesson
    PRIMARY KEY (lesson, game_id)
) STRICT, WITHOUT ROWID;

ALTER TABLE tournaments ADD COLUMN lesson INTEGER; -- null if it was before lessons had records

-- A tournament that is going on belongs to the lesson in progress.
UPDATE tournaments SET lesson = (SELECT number FROM lesson)
WHERE id = (SELECT tournament_id FROM lesson);

INSERT INTO lesson_games
SELECT number, id, winner NOT NULL FROM lesson JOIN served USING (tournament_id) JOIN games ON id = game_id;

-- Whether the host has paused everyone.
ALTER TABLE lesson ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
UPDATE lesson SET paused = EXISTS (SELECT 1 FROM tournaments WHERE id = tournament_id AND paused);
ALTER TABLE tournaments DROP COLUMN paused;

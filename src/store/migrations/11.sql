-- Version 11: who has done which of Name Chain's lessons, and skill by accuracy alone.

CREATE TABLE lessons_done (
    name_key TEXT NOT NULL,    -- empty for someone who has yet to type a name
    lesson   INTEGER NOT NULL, -- from 0
    PRIMARY KEY (name_key, lesson)
) STRICT, WITHOUT ROWID;

ALTER TABLE skill DROP COLUMN easy;
ALTER TABLE skill DROP COLUMN normal;

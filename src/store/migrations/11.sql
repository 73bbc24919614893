-- Version 11: who has done which of Name Chain's lessons.

CREATE TABLE lessons_done (
    name_key TEXT NOT NULL,    -- empty for someone who has yet to type a name
    lesson   INTEGER NOT NULL, -- from 0
    PRIMARY KEY (name_key, lesson)
) STRICT, WITHOUT ROWID;

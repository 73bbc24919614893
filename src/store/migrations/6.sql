-- Version 6: one-round games, and Name Chain's coach.

ALTER TABLE games ADD COLUMN rounds TEXT NOT NULL DEFAULT '3';
ALTER TABLE tournaments ADD COLUMN rounds TEXT NOT NULL DEFAULT '3';

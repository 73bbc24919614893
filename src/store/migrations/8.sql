-- Version 8: seats and lessons. Times are in Unix milliseconds, and lengths in milliseconds.

-- A tournament keeps the time that it has left, which runs only while people can play.
ALTER TABLE tournaments ADD COLUMN time_left INTEGER NOT NULL DEFAULT 0; -- until the bell
ALTER TABLE tournaments ADD COLUMN overtime_left INTEGER NOT NULL DEFAULT 60000; -- after it
ALTER TABLE tournaments ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
UPDATE tournaments SET paused = paused_at IS NOT NULL,
    time_left = iif(closed, 0, max(0, min(length, ends_at - ifnull(paused_at, 1000 * unixepoch()))))
WHERE id = (SELECT max(id) FROM tournaments);
ALTER TABLE tournaments DROP COLUMN closed;
ALTER TABLE tournaments DROP COLUMN length;
ALTER TABLE tournaments DROP COLUMN paused_at;

CREATE INDEX by_tournament ON served (tournament_id) WHERE tournament_id IS NOT NULL;

-- Those whom the host had removed at a tournament. They have no rank in it.
CREATE TABLE unranked (
    tournament_id INTEGER NOT NULL,
    name_key      TEXT NOT NULL,
    PRIMARY KEY (tournament_id, name_key)
) STRICT, WITHOUT ROWID;

INSERT INTO unranked SELECT id, name_key FROM tournaments, removed
WHERE id = (SELECT max(id) FROM tournaments);

-- One row: the lesson in progress. The tables `seats` and `removed` are part of it.
CREATE TABLE lesson (
    number        INTEGER NOT NULL DEFAULT 1, -- goes up when a lesson ends
    alive_at      INTEGER, -- when its server was last known to run, or null until one has
    code          TEXT, -- the join code, if the server made it up
    locked        INTEGER NOT NULL DEFAULT 0,
    approval      INTEGER NOT NULL DEFAULT 0,
    approve_flag  INTEGER NOT NULL DEFAULT 0, -- whether its server was started with --approve
    tournament_id INTEGER -- its latest
) STRICT;

-- A tournament that is not over goes on in the first lesson.
INSERT INTO lesson (tournament_id) VALUES ((
    SELECT id FROM tournaments WHERE id = (SELECT max(id) FROM tournaments) AND (
        time_left > 0 OR EXISTS (SELECT 1 FROM served JOIN games ON games.id = game_id
                                 WHERE tournament_id = tournaments.id AND winner IS NULL))
));

CREATE TABLE seats (
    id        INTEGER PRIMARY KEY,
    device    TEXT NOT NULL, -- host, or browser, key or address and then what tells it from others
    login     TEXT, -- the name before the @ of an SSH guest
    player_id INTEGER, -- null for a name that is not on the list yet
    name      TEXT NOT NULL,
    password  TEXT, -- the hash that the player had when the seat was last checked
    state     TEXT NOT NULL, -- waiting, held, or the reason why it has ended
    part      TEXT NOT NULL, -- whether they take part in a tournament
    -- A game is given by its seed, which it has before it has a row.
    game      INTEGER, -- the game that they are at
    activity  TEXT, -- or else what they are doing, as JSON. With neither they are in the lobby
    last_game INTEGER, -- the game that a rematch follows
    left_at   INTEGER -- null while the device is connected
) STRICT;

-- Whether a guest made the name up in the lesson in progress.
ALTER TABLE players ADD COLUMN made_up INTEGER NOT NULL DEFAULT 0;

-- A browser's seat now stands in for its password.
DELETE FROM keys WHERE fingerprint LIKE 'tab:%';

-- These spare a screen from reading every game.
CREATE INDEX by_first ON games (first_key, game, rules);
CREATE INDEX by_second ON games (second_key, game, rules) WHERE second_key IS NOT NULL;
CREATE INDEX finished ON games (played_at, id) WHERE winner IS NOT NULL;

-- How many writes have changed games that were already finished, as a rename does.
ALTER TABLE identity ADD COLUMN rewrites INTEGER NOT NULL DEFAULT 0;

-- The finished games whose rows in `skill` and `mistakes` have yet to be worked out.
CREATE TABLE skill_due (game_id INTEGER PRIMARY KEY) STRICT;

INSERT INTO skill_due SELECT id FROM games
WHERE (rules = 'tactics' OR game = 'chain') AND winner IS NOT NULL
AND NOT EXISTS (SELECT 1 FROM skill WHERE game_id = id AND random IS NOT NULL);

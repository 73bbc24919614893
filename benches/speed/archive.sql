-- Replaces twelve real games with :games copies of them, among 300 pupils in classes of 30.
BEGIN;
CREATE TEMP TABLE copies AS
WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < :games),
pupils AS (SELECT n, n / 150 % 10 * 30 AS class, abs(n * 7919 % 10007) % 30 AS first FROM numbers)
SELECT n, 1 + n / 3 % 12 AS original, class + first AS first,
    iif(n % 3 = 0, NULL, class + (first + 1 + n % 29) % 30) AS second
FROM pupils;

CREATE TEMP TABLE real_games AS SELECT * FROM games;
CREATE TEMP TABLE real_skill AS SELECT * FROM skill;
CREATE TEMP TABLE real_mistakes AS SELECT * FROM mistakes;
DELETE FROM games;
DELETE FROM skill;
DELETE FROM mistakes;

INSERT INTO games (id, game, rules, spots, level, first_name, first_key, second_name, second_key,
    seed, seed_chosen, steps, decisions, played_at, first_points, second_points, winner, lowest)
SELECT n, game, rules, spots, level, 'Pupil' || first, 'pupil' || first, 'Pupil' || second,
    'pupil' || second, seed, 0, steps, decisions, 1700000000000 + 60000 * n, first_points,
    second_points, winner, lowest
FROM copies JOIN real_games ON id = original ORDER BY n;

INSERT INTO skill SELECT n, seat, decisions, given, random
FROM copies JOIN real_skill ON game_id = original ORDER BY n;
INSERT INTO mistakes SELECT n, step, seat, board, row, 0, 0
FROM copies JOIN real_mistakes ON game_id = original ORDER BY n;

INSERT INTO scores (name, name_key, total, sudden_death, rules, date, game_id)
SELECT iif(winner = 1, first_name, second_name), iif(winner = 1, first_key, second_key),
    max(first_points, second_points), 0, rules, date(played_at / 1000, 'unixepoch'), id
FROM games WHERE game = 'diceicles' AND (winner = 1 OR second_name NOT NULL);

INSERT INTO players (name_key, name) SELECT DISTINCT first_key, first_name FROM games;

INSERT INTO tournaments (id, game, rules, spots, starts_at, ends_at)
SELECT 1 + n / 150, 'race', 'classic', 6, 1700000000000 + 60000 * n, 1700000600000 + 60000 * n
FROM copies GROUP BY n / 150;
INSERT INTO served SELECT n, iif(second NOT NULL, 1 + n / 150, NULL), 0, 0 FROM copies;
COMMIT;

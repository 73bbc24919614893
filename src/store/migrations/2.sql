-- Version 2.

-- One row, by which a running copy notices that the file has been swapped for another.
CREATE TABLE identity (
    token    INTEGER NOT NULL, -- random, and made anew by a restore
    revision INTEGER NOT NULL  -- how many writes there have been
) STRICT;

INSERT INTO identity VALUES (random(), 0);

-- One row: the state of leaderboard.csv.
CREATE TABLE leaderboard_csv (
    changes     INTEGER NOT NULL, -- to the scores
    written     INTEGER NOT NULL, -- how many of them the file holds
    digest      BLOB, -- BLAKE2b-256 of the file before the latest rewrite
    next_digest BLOB  -- and after it. Either is ours, wherever that rewrite stopped
) STRICT;

INSERT INTO leaderboard_csv SELECT stale, 0, digest, NULL FROM mirror;
DROP TABLE mirror;

-- Version 4: playing over SSH.

CREATE TABLE tournaments (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    game      TEXT NOT NULL,
    rules     TEXT NOT NULL,
    spots     INTEGER NOT NULL,
    starts_at INTEGER NOT NULL, -- Unix milliseconds
    ends_at   INTEGER NOT NULL
) STRICT;

-- The games that a server began, and takes up again when it starts.
CREATE TABLE served (
    game_id       INTEGER PRIMARY KEY,
    tournament_id INTEGER,
    first_wins    INTEGER NOT NULL, -- the series before this game
    second_wins   INTEGER NOT NULL
) STRICT;

-- SSH keys that have been used with a password. They open the name while it has that password.
CREATE TABLE keys (
    password    TEXT NOT NULL, -- its hash, which the salt makes one player's alone
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (password, fingerprint)
) STRICT, WITHOUT ROWID;

CREATE TABLE guest_settings (
    name_key TEXT NOT NULL,
    setting  TEXT NOT NULL, -- as in settings.toml
    value    TEXT NOT NULL,
    PRIMARY KEY (name_key, setting)
) STRICT, WITHOUT ROWID;

"""The store's tables. docs/profile-format.md describes them."""

FORMAT_VERSION = 1

KNOWN, REVIEW, BLOCKED, MARK = STATES = "known", "review", "blocked", "mark"
# The source of whatever was typed.
TYPED = 0

# Tells readers that rows have gone or been rewritten, so that they load everything again.
NEW_GENERATION = "UPDATE status SET generation = random()"
# How a word is written: as it was added, or as it mostly is in mid-sentence.
WRITTEN = "CASE WHEN added OR capital >= small THEN form ELSE word END"


def _numbers(names: str, least: int = 0) -> str:
    return " AND ".join(
        f"typeof({name}) = 'integer' AND +{name} BETWEEN {least} AND 0xFFFFFFFF" for name in names.split()
    )


# One wrong byte can change a value or its type without SQLite noticing. Readers pass over that row.
SOUND_WORD = f"typeof(word) = 'text' AND typeof(form) = 'text' AND {_numbers('added count small capital used')}"
SOUND_SEQUENCE = f"{_numbers('first second source used')} AND {_numbers('word count', 1)}"
# Nothing can be learned without these. The ids size arrays in memory.
SOUND_STATUS = f"{_numbers('clock')} AND NOT EXISTS (SELECT 1 FROM words WHERE id < 1 OR id > 20000000)"

SCHEMA = f"""
BEGIN;
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE status (clock INTEGER NOT NULL, generation INTEGER NOT NULL);
INSERT INTO status VALUES (0, 0);
CREATE TABLE words (
    id INTEGER PRIMARY KEY,
    word TEXT NOT NULL UNIQUE,
    form TEXT NOT NULL,
    state TEXT NOT NULL,
    added INTEGER NOT NULL DEFAULT 0,
    count INTEGER NOT NULL DEFAULT 0,
    small INTEGER NOT NULL DEFAULT 0,
    capital INTEGER NOT NULL DEFAULT 0,
    used INTEGER NOT NULL
);
CREATE INDEX recent_words ON words (used);
CREATE TABLE sequences (
    first INTEGER, second INTEGER, word INTEGER, source INTEGER, count INTEGER NOT NULL, used INTEGER NOT NULL,
    PRIMARY KEY (first, second, word, source)
) WITHOUT ROWID;
CREATE INDEX recent_sequences ON sequences (first, second, used, count);
CREATE TABLE sources (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, words INTEGER NOT NULL);
CREATE TABLE snippets (abbreviation TEXT PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE phrases (id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE);
COMMIT
"""

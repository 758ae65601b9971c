"""Format 1 learned misspellings and some passwords. This finds them, once, and moves them to Review."""

"""The process that stays running behind the keyboard and the assistant."""

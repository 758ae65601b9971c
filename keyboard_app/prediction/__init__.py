"""Ranks the words that could come next. No Qt."""

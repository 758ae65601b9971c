"""Chooses the vocabulary: which words a model has, and how each is written."""

"""Decides which n-grams a model keeps."""

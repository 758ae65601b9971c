"""The store and the predictor judge misspellings alike."""

from keyboard_app.prediction.spelling.typos import Typos

__all__ = ["Typos"]

"""Foretype: a typing assistant. Importing this package does not import Qt."""

from keyboard_app.errors import ForetypeError
from keyboard_app.prediction.predictor import Predictor, Suggestion

__all__ = ["ForetypeError", "Predictor", "Suggestion"]
__version__ = "0.1.0"

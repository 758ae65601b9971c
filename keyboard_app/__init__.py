"""Foretype: a typing assistant. Importing this package does not import Qt."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from keyboard_app.errors import ForetypeError

if TYPE_CHECKING:
    from keyboard_app.prediction.predictor import Predictor, Suggestion

__all__ = ["ForetypeError", "Predictor", "Suggestion"]
__version__ = "0.4.0"


def __getattr__(name: str) -> Any:
    """The predictor is imported late, so that the desktop worker does without NumPy."""
    if name in __all__:
        return getattr(import_module("keyboard_app.prediction.predictor"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

"""The capitals that keys type. A key's letter stays one letter, so that one Backspace takes it back."""

from collections.abc import Callable, Collection

from keyboard_app.language.letters import capitalise, upper

# Its capital is a Greek letter that looks like "M", and means a million times where this means a millionth.
_MICRO_SIGN = "µ"


def case_language(first_layer: Collection[str], language: str) -> str:
    """Keys with both a dotted and a dotless i are Turkish, whatever the `language` of the suggestions."""
    return "tr" if "i" in first_layer and "ı" in first_layer else language


def with_capital(text: str, language: str) -> str:
    return _raised(text[0], language, capitalise) + text[1:]


def in_capitals(text: str, language: str) -> str:
    return "".join(_raised(letter, language, upper) for letter in text)


def _raised(letter: str, language: str, change: Callable[[str, str], str]) -> str:
    capital = change(letter, language)
    return capital if len(capital) == 1 and letter != _MICRO_SIGN else letter

"""Makes a key of one word in a layout file's row."""

import re
import sys
import unicodedata

from keyboard_app.access.capitals import with_capital
from keyboard_app.access.layout import Action, Key, Latches, Opens, Types
from keyboard_app.access.layout_source import Line, Source, identity, in_braces, quoted
from keyboard_app.errors import ForetypeError
from keyboard_app.keys import BUTTONS, MODIFIERS, Chord, parse_chord
from keyboard_app.translation import look_up, tr

NARROWEST, WIDEST = 0.5, 10
MOST_ACCENTS = 10
LONGEST_TEXT = 200
LONGEST_LABEL = 20

_ACTIONS = {action.value: action for action in Action}
# What is printed on the real keys.
_MODIFIER_LABELS = {"darwin": {"alt": tr("Option"), "super": tr("Cmd")}, "win32": {"super": tr("Win")}}

_Does = Types | Chord | Latches | Opens | Action


def make_key(word: str, row: Line, source: Source, language: str) -> Key:
    word, width = _without_width(word, row)
    subject = identity(word)
    definition = source.facts.get(("key", subject))
    does = _defined(definition, source, language) if definition else _does(word, row, source, language)
    if isinstance(does, Types) and in_braces(word) is None:
        subject = does.text
    label, name = _wording(does)
    if definition and definition.keyword == "key":
        label = name = _as_words(subject[1:-1])
    if line := source.facts.get(("label", subject)):
        label = look_up(_text(" ".join(line.words[1:]), line, LONGEST_LABEL))
    if line := source.facts.get(("name", subject)):
        name = look_up(_text(" ".join(line.words[1:]), line, LONGEST_TEXT))
    return Key(does, label if len(label) <= LONGEST_LABEL else label[: LONGEST_LABEL - 1] + "…", name, width)


def text_written(word: str) -> str:
    """A word of a row, without its width and what it types with Shift."""
    return re.split(r"(?<=.)[|*]", word)[0]


def _without_width(word: str, row: Line) -> tuple[str, float]:
    match = re.fullmatch(r"(.+)\*(-?[0-9]*[.,]?[0-9]+)", word)
    if not match:
        return word, 1.0
    width = float(match[2].replace(",", "."))
    if not NARROWEST <= width <= WIDEST:
        raise row.error(
            tr("the width of {word} must be from {least} to {most}", word=quoted(word), least=NARROWEST, most=WIDEST)
        )
    return match[1], width


def _defined(line: Line, source: Source, language: str) -> _Does:
    words = line.words[1:]
    if line.keyword == "text":
        return _types(" ".join(words), None, line, source, language)
    if len(words) != 1 and (len(words) != 3 or words[1].lower() != "mac"):
        raise line.error(tr('a key is written as "key copy {ctrl+c}" or "key copy {ctrl+c} mac {cmd+c}"'))
    # Both are read everywhere, so that a mistake shows on the computer where it was made.
    usual, on_mac = _does(words[0], line, source, language), _does(words[-1], line, source, language)
    return on_mac if sys.platform == "darwin" else usual


def _does(word: str, line: Line, source: Source, language: str) -> _Does:
    name = in_braces(word)
    if name is None:
        if re.match(r"\{\w|[^|]*\w\}$|\{[^|]+\}.", word):
            raise line.error(
                tr("{word} needs both braces, with no space inside them and a space after them", word=quoted(word))
            )
        pair = re.fullmatch(r"(.+?)\|(.+)", word)
        text, shifted = pair.groups() if pair else (word, None)
        return _types(text, shifted, line, source, language)
    if name in _ACTIONS:
        return _ACTIONS[name]
    if name.startswith("to:"):
        return Opens(name.removeprefix("to:"))
    try:
        chord = parse_chord(name)
    except ForetypeError:
        raise line.error(tr("{word} is not a known key or shortcut", word=quoted(word))) from None
    if chord.key in BUTTONS:
        raise line.error(tr("{word} is a mouse button, not a key", word=quoted(word)))
    if chord == Chord("space"):
        return Types(" ", " ")
    return Latches(chord.key) if chord.key in MODIFIERS and not chord.modifiers else chord


def _types(text: str, shifted: str | None, line: Line, source: Source, language: str) -> Types:
    accents: tuple[str, ...] = ()
    if listed := source.facts.get(("accents", text)):
        accents = tuple(_text(accent, listed, LONGEST_LABEL) for accent in listed.words[1:])
        if len(accents) > MOST_ACCENTS:
            raise listed.error(tr("a key may have at most {most} accents", most=MOST_ACCENTS))
    shifted = shifted or with_capital(text, language)
    return Types(_text(text, line, LONGEST_TEXT), _text(shifted, line, LONGEST_TEXT), accents, language)


def _text(text: str, line: Line, longest: int) -> str:
    if len(text) > longest:
        raise line.error(
            tr("{text} is longer than the limit of {longest} characters", text=quoted(text), longest=longest)
        )
    return text


def _wording(does: _Does) -> tuple[str, str]:
    """The label and the spoken name of a key that the files give none."""
    match does:
        case Types(" "):
            return tr("Space"), tr("Space")
        case Types(text):
            # An emoji may be followed by the selector that asks for its coloured form.
            sign = text.removesuffix("\ufe0f")
            is_sign = len(sign) == 1 and not sign.isalnum()
            return text, look_up(unicodedata.name(sign, text).lower()) if is_sign else text
        case Opens(layer):
            return _as_words(layer), tr("{layer} layer", layer=_as_words(layer))
        case Latches(modifier):
            label = _MODIFIER_LABELS.get(sys.platform, {}).get(modifier, _as_words(modifier))
        case Chord():
            label = does.label
        case Action():
            label = _as_words(does.value)
    return label, label


def _as_words(name: str) -> str:
    return look_up(name.replace("_", " ").strip().capitalize() or name)

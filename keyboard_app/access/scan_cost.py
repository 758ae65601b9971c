"""Counts the steps that automatic row-column scanning takes to write a text, for a typist who makes no slips.

A selection costs its row's position plus its position in the row, both from 1. The suggestion bar is the first row
unless it is empty. A layer stays until it is left. Where the session starts a sentence, Shift comes on by itself, so
there it is a small letter that needs that key.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from keyboard_app.access.layout import FIRST_LAYER, Action, Key, Latches, Layout, Opens, Types
from keyboard_app.access.modifiers import Modifiers
from keyboard_app.editing.buffer import Buffer, Edit, shared_start
from keyboard_app.editing.candidates import Offer
from keyboard_app.editing.events import Accept, CaretAt, Erased, Event, Typed
from keyboard_app.editing.session import Options, Session
from keyboard_app.errors import ForetypeError
from keyboard_app.keys import BACKSPACE, ENTER, Chord
from keyboard_app.language.tokenizer import word_spans
from keyboard_app.prediction.predictor import Predictor
from keyboard_app.translation import tr

SLOTS = 5
_SHIFT = Latches("shift")
_ERASE = "\b"
# After a pick has gone wrong once, its space is made sure of. After this many times, the word is typed out.
_GIVEN_UP = 2
_CHORDS = {ENTER: "\n", Chord("tab"): "\t", BACKSPACE: _ERASE}


@dataclass
class ScanCost:
    characters: int = 0
    steps: int = 0
    picks: int = 0
    # How often each key was selected, by its layer and label.
    keys: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def per_character(self) -> float:
        return self.steps / max(self.characters, 1)


class _Press(NamedTuple):
    layer: str
    key: Key
    # With no bar above the keys.
    steps: int


class _Way(NamedTuple):
    """One way to type a character, once its layer is open."""

    press: _Press
    shifted: bool = False
    # Its position among the key's accents, or 0 for the key itself.
    accent: int = 0


class _Board:
    """The cheapest selections for each character of a layout."""

    def __init__(self, layout: Layout) -> None:
        self._presses = {
            name: [
                _Press(name, key, row + place) for row, keys in enumerate(layer, 1) for place, key in enumerate(keys, 1)
            ]
            for name, layer in layout.items()
        }
        self._paths = {name: self._paths_from(name) for name in layout}
        self._routes: dict[tuple[str, str, bool, bool], list[_Press]] = {}
        self.ways: dict[str, list[_Way]] = {}
        for name in self._paths[FIRST_LAYER]:
            for press in self._presses[name]:
                for text, way in self._ways_of(press):
                    self.ways.setdefault(text, []).append(way)

    def find(self, layer: str, does: object) -> _Press | None:
        presses = [press for press in self._presses[layer] if press.key.does == does]
        return min(presses, key=lambda press: press.steps, default=None)

    def route(self, layer: str, character: str, shift_is_on: bool, bar: bool) -> list[_Press]:
        question = layer, character, shift_is_on, bar
        if question not in self._routes:
            routes = (self._route(layer, way, shift_is_on) for way in self.ways.get(character, ()))
            best = min(filter(None, routes), key=lambda route: _steps(route, bar), default=None)
            if best is None:
                raise ForetypeError(tr("The layout has no way to type {character!r}.", character=character))
            self._routes[question] = best
        return self._routes[question]

    def _route(self, layer: str, way: _Way, shift_is_on: bool) -> list[_Press] | None:
        route = list(self._paths[layer][way.press.layer])
        for needed, does in ((way.shifted != shift_is_on, _SHIFT), (way.accent, Action.ACCENTS)):
            if needed:
                if not (press := self.find(way.press.layer, does)):
                    return None
                route.append(press)
        route.append(way.press)
        if way.accent:  # The accents are taken to be a row of their own.
            route.append(_Press(way.press.layer, Key(Action.ACCENTS, "accent", "accent"), 1 + way.accent))
        return route

    def _ways_of(self, press: _Press) -> Iterator[tuple[str, _Way]]:
        does = press.key.does
        if isinstance(does, Chord) and does in _CHORDS:
            yield _CHORDS[does], _Way(press)
        elif isinstance(does, Types):
            has_shift = self.find(press.layer, _SHIFT)
            accents = does.accents if self.find(press.layer, Action.ACCENTS) else ()
            forms = [(does.text, does.shifted), *((accent, accent.upper()) for accent in accents)]
            for accent, (text, shifted) in enumerate(forms):
                yield text, _Way(press, False, accent)
                if has_shift and shifted != text:
                    yield shifted, _Way(press, True, accent)

    def _paths_from(self, start: str) -> dict[str, list[_Press]]:
        paths: dict[str, list[_Press]] = {start: []}
        waiting = [start]
        while waiting:
            layer = waiting.pop()
            for press in self._presses[layer]:
                if isinstance(press.key.does, Opens):
                    target, path = press.key.does.layer, [*paths[layer], press]
                    if target not in paths or _steps(path) < _steps(paths[target]):
                        paths[target] = path
                        waiting.append(target)
        return paths


def _steps(presses: list[_Press], bar: bool = False) -> int:
    return sum(press.steps + bar for press in presses)


class _Typist:
    def __init__(self, layout: Layout, predictor: Predictor, slots: int) -> None:
        self.cost = ScanCost()
        self._board, self._layer = _Board(layout), FIRST_LAYER
        self._session = Session(Options(predictor, slots))
        self._offer = Offer()
        self._text = ""

    def write(self, target: str) -> None:
        """Relies on the automatic spaces. Where they prove wrong, the line is counted afresh with more care there."""
        spent, layer = self.cost, self._layer
        care: Counter[int] = Counter()
        while True:
            self.cost, self._layer = ScanCost(len(target)), layer
            picks = self._copy(target, care)
            if self._text == target:
                break
            wrong = shared_start(self._text, target)
            if not (earlier := [start for start in picks if start <= wrong + 1] or picks[:1]):
                raise ForetypeError(
                    tr("The simulated typist's text differs from a line of {number} characters.", number=len(target))
                )
            care[earlier[-1]] += 1
        line, self.cost = self.cost, spent
        spent.characters, spent.steps = spent.characters + line.characters, spent.steps + line.steps
        spent.picks += line.picks
        spent.keys.update(line.keys)

    def _copy(self, target: str, care: Counter[int]) -> list[int]:
        """Returns where the picks start. `care` says how often the one at each place has gone wrong."""
        self._text = ""
        self._send(CaretAt(Buffer()))
        spans = {place: span for span in word_spans(target) for place in range(*span)}
        picks, place, has_our_space = list[int](), 0, False
        while place < len(target):
            # After a mark, a pick brings the space before it too.
            skips_space = target[place] == " " and not has_our_space and not target[place - 1 : place].isalnum()
            start, end = spans.get(place + skips_space, (place, place))
            word = target[start:end] if care[start] < _GIVEN_UP else ""
            if word and (self._pick(word) or (start >= place and self._pick_shifted(word))):
                picks.append(start)
                place, has_our_space = end, self._text.endswith(" ")
                if has_our_space and care[start] and target[place] != " ":
                    self._type(_ERASE)
                has_our_space &= not care[start]
                continue
            if not (target[place] == " " and has_our_space):
                self._type(target[place])
            has_our_space = target[place] != " " and self._text.endswith(" ")
            place += 1
        return picks

    def _pick(self, word: str) -> bool:
        if word not in self._offer.words:
            return False
        slot = self._offer.words.index(word)
        self.cost.steps += 1 + (slot + 1)
        self.cost.picks += 1
        self._send(Accept(self._offer, slot))
        return True

    def _pick_shifted(self, word: str) -> bool:
        """If the word does not show, the same Shift serves its first letter, and is counted with that."""
        modifiers = Modifiers()
        modifiers.suggest_capital(self._session.starts_sentence)
        modifiers.tap("shift")
        options = self._session.options
        self._session.use(replace(options, case=modifiers.case))
        offer = self._session.offer()
        self._session.use(options)
        if word not in offer.words or not (shift := self._board.find(self._layer, _SHIFT)):
            return False
        self._press([shift])
        self._offer = offer
        return self._pick(word)

    def _type(self, character: str) -> None:
        shift_is_on = character.lower() != character.upper() and self._session.starts_sentence
        self._press(self._board.route(self._layer, character, shift_is_on, bool(self._offer.words)))
        self._send(Erased() if character == _ERASE else Typed(character))

    def _press(self, presses: list[_Press]) -> None:
        self.cost.steps += _steps(presses, bool(self._offer.words))
        self.cost.keys.update((press.layer, press.key.label) for press in presses)
        self._layer = presses[-1].layer

    def _send(self, event: Event) -> None:
        update = self._session.handle(event)
        edit = update.edit or Edit()
        self._offer = update.offer
        self._text = self._text[: len(self._text) - edit.delete] + edit.insert


def typeable(layout: Layout) -> set[str]:
    """The characters that the layout can type, with Shift and accents."""
    return {text for text in _Board(layout).ways if len(text) == 1} - {_ERASE}


def scan_cost(layout: Layout, lines: Iterable[str], predictor: Predictor, slots: int = SLOTS) -> ScanCost:
    """Each line is a message of its own, ended with Enter. With no slots, the predictor only finds sentence starts."""
    typist = _Typist(layout, predictor, slots)
    for line in lines:
        typist.write(line + "\n")
    return typist.cost

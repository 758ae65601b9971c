"""The keys, the banner and the side controls, joined to whatever they type into."""

from collections.abc import Sequence
from typing import Protocol

from PySide6.QtCore import QFileSystemWatcher, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from keyboard_app.access.controls import PHRASES, SHOW, control_layers, phrase_layer, side_keys
from keyboard_app.access.keyboard import Keyboard
from keyboard_app.access.layout import FIRST_LAYER, Action, Command, Key, Latches, Opens, Types
from keyboard_app.access.layout_file import FOLDER, load_layout
from keyboard_app.access.modifiers import State
from keyboard_app.editing.session import Session
from keyboard_app.keys import Stroke
from keyboard_app.language.letters import fold
from keyboard_app.ui.keyboard.banner import Banner
from keyboard_app.ui.keyboard.key_area import KeyArea
from keyboard_app.ui.keyboard.key_button import KeyButton, Look
from keyboard_app.ui.preferences import Preferences
from keyboard_app.ui.widgets.suggestion_bar import Slot, SuggestionBar

_LOOKS = {State.LATCHED: Look.LATCHED, State.AUTOMATIC: Look.LATCHED, State.LOCKED: Look.ON}
_LIKELY_LETTERS, _LEAST_LIKELY = 4, 0.05
_MARGIN = 4


class Typist(Protocol):
    """Another application, or the writing window."""

    session: Session
    private: bool

    @property
    def wants_capital(self) -> bool: ...

    @property
    def whole_text(self) -> str: ...

    def type(self, stroke: Stroke) -> None: ...

    def undo_accept(self) -> None: ...

    def delete_word(self) -> None: ...

    def refresh(self) -> None: ...


class Board(QWidget):
    commanded = Signal(str)
    # What can be chosen, or where it lies, may be different.
    rearranged = Signal()

    def __init__(self, preferences: Preferences, typist: Typist, bar: SuggestionBar, floating: bool) -> None:
        """A floating board holds the bar; the writing window keeps its own above."""
        super().__init__()
        self.preferences, self.typist, self.bar, self.floating = preferences, typist, bar, floating
        self.keyboard = Keyboard({})
        self.can_click = self.collapsed = False
        self.layout_name, self.phrase_page = "", 0
        # The names of the commands that show as switched on.
        self.lit: set[str] = set()
        self.banner, self.keys, self.side = Banner(), KeyArea(), KeyArea()
        parts: list[QWidget] = [self.banner, self.keys, self.side, bar]
        for part in parts if floating else parts[:-1]:
            part.setParent(self)
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAccessibleName("On-screen keyboard")
        self._loaded: object = None
        self._layout_files = QFileSystemWatcher(self)
        self._layout_files.fileChanged.connect(self._load_layout)
        self.keys.chosen.connect(self._choose)
        self.side.chosen.connect(self._choose)
        self.banner.changed.connect(self._arrange)
        bar.chosen.connect(self._accepted)
        preferences.changed.connect(self.use_settings)
        self.use_settings()

    def rows(self) -> list[list[QAbstractButton]]:
        """All that can be chosen, in the order of scanning."""
        words = self._slots()[: len(self.bar.offer.words)]
        rows: list[Sequence[QAbstractButton]] = [self.banner.answers.buttons, words, *self.keys.rows, self.side.buttons]
        return [[*row] for row in rows if row and row[0].isVisible()]

    def target_at(self, point: QPoint) -> QAbstractButton | None:
        """The nearest target, so that no point of the board is dead. An empty slot or a message is not a key."""
        parts: list[QWidget] = [self, *self._slots()]
        if not any(part.isVisible() and area_of(part).contains(point) for part in parts):
            return None
        near: list[QWidget] = [self.banner.label, *self._slots(), *(button for row in self.rows() for button in row)]
        nearest = min((w for w in near if w.isVisible()), key=lambda w: _distance(area_of(w), point), default=None)
        return nearest if isinstance(nearest, QAbstractButton) else None

    def tell(self, message: str) -> None:
        self.banner.say(message, message, {"OK": lambda: None})

    def open_layer(self, name: str) -> None:
        self.keyboard.layer = name
        self.refresh()

    def use_settings(self) -> None:
        settings = self.preferences.settings
        if self._loaded != (
            wanted := (settings.keyboard_layout, settings.model, settings.keyboard_size, settings.access)
        ):
            self._loaded, self.layout_name = wanted, self.preferences.layout_name()
            self._load_layout()
        self.refresh()

    def refresh(self) -> None:
        """Show what the text and the keyboard's state now call for."""
        settings, modifiers, session = self.preferences.settings, self.keyboard.modifiers, self.typist.session
        modifiers.suggest_capital(settings.automatic_capitals and self.typist.wants_capital)
        if session.case is not modifiers.case:
            session.case = modifiers.case
            self.typist.refresh()
        side = (SHOW,) if self.collapsed else side_keys(settings.access, self.floating, self.can_click)
        self.side.show_keys(tuple((key,) for key in side))
        if self.keyboard.layer == PHRASES:
            store = self.preferences.memory.store
            phrases = phrase_layer([*store.phrases(), *store.snippets().values()], self.phrase_page)
            self.keyboard.layout = {**self.keyboard.layout, PHRASES: phrases}
        self.keys.show_keys(self.keyboard.rows)
        letters = session.next_letters() if settings.highlight_letters else {}
        best = sorted(letters, key=letters.__getitem__)[-_LIKELY_LETTERS:]
        likely = [letter for letter in best if letters[letter] >= _LEAST_LIKELY]
        for button in (*self.keys.buttons, *self.side.buttons):
            button.show_as(*self._appearance(button.key, likely))
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _slots(self) -> list[Slot]:
        """None while the keys are in a dialog, which lies over the bar."""
        return self.bar.slots if self.bar.window() is self.window() else []

    def _arrange(self) -> None:
        """The top row keeps its height whatever it shows, so that the keys never move."""
        area = self.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        row = area.height() // (len(self.keyboard.layout[FIRST_LAYER]) + self.floating)
        has_message = self.banner.has_question if self.collapsed else self.banner.has_message
        side = area.width() if self.collapsed and not has_message else min(max(area.width() // 14, 44), 96)
        top = area.height() if self.collapsed else row if self.floating or has_message else 0
        width = area.width() - side - _MARGIN
        self.side.setGeometry(area.right() + 1 - side, area.top(), side, area.height())
        self.banner.setGeometry(area.left(), area.top(), width, top)
        self.keys.setGeometry(area.left(), area.top() + top, width, area.height() - top)
        self.keys.limit_labels(round(1.25 * row))
        self.banner.setVisible(has_message)
        self.keys.setVisible(not self.collapsed)
        if self.floating:
            self.bar.setGeometry(self.banner.geometry().adjusted(2, 2, -2, -4))
            self.bar.setVisible(not self.collapsed and not has_message)
            self.bar.set_text_height(max(round(row * 0.36), 12))
        self.rearranged.emit()

    def _appearance(self, key: Key, likely: list[str]) -> tuple[str, str, Look]:
        does = key.does
        if isinstance(does, Types) and key.label == does.text:
            label = self.keyboard.text_of(does)
            hint = does.shifted if label != does.shifted and not does.text.isalpha() else ""
            return label, hint, Look.LIKELY if fold(label) in likely or self.keyboard.is_accent(key) else Look.PLAIN
        if isinstance(does, Latches):
            return key.label, "", _LOOKS.get(self.keyboard.modifiers.state(does.modifier), Look.PLAIN)
        if does == Command("learn"):
            is_learning = self.preferences.learns_from(self.typist.session)
            return ("●\nLearn", "", Look.LATCHED) if is_learning else ("○\nLearn", "", Look.PLAIN)
        is_on = (
            (does == Command("aloud") and self.preferences.settings.speak_phrases)
            or (does is Action.PRIVATE and self.typist.private)
            or (does is Action.ACCENTS and self.keyboard.awaits_accent)
            or (isinstance(does, Command) and does.name in self.lit)
            or (isinstance(does, Opens) and does.layer == self.keyboard.layer != FIRST_LAYER)
        )
        return key.label, "", Look.ON if is_on else Look.PLAIN

    def _load_layout(self) -> None:
        settings, profile = self.preferences.settings, self.preferences.profile
        layout, problem = load_layout(self.layout_name, settings.keyboard_size, profile)
        self.keyboard.layout = {**layout, **control_layers(settings.access, self.floating)}
        if files := {str(path) for path in (profile / FOLDER).glob("*")} - set(self._layout_files.files()):
            self._layout_files.addPaths(list(files))
        self.banner.say("layout", problem, {"OK": lambda: None})
        self.refresh()

    def _choose(self, button: KeyButton) -> None:
        key = button.key
        if isinstance(key.does, Opens) and key.does.layer == self.keyboard.layer:
            key = Key(Opens(FIRST_LAYER), key.label, key.name)  # A second press goes back.
        match result := self.keyboard.choose(key, button.capital):
            case Command(name):
                self.commanded.emit(name)
            case Action.DELETE_WORD:
                self.typist.delete_word()
            case Action.UNDO_ACCEPT:
                self.typist.undo_accept()
            case Action.PRIVATE:
                self.typist.private = not self.typist.private
            case _ if result and not isinstance(result, Action):
                self.typist.type(result)
        self.refresh()

    def _accepted(self) -> None:
        self.keyboard.modifiers.spend()
        self.refresh()


def area_of(widget: QWidget) -> QRect:
    return QRect(widget.mapToGlobal(QPoint()), widget.size())


def _distance(area: QRect, point: QPoint) -> int:
    across = max(area.left() - point.x(), point.x() - area.right(), 0)
    return across + max(area.top() - point.y(), point.y() - area.bottom(), 0)

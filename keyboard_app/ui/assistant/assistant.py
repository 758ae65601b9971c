"""Decides when the list shows and which keys are ours."""

import os
from functools import partial

from PySide6.QtCore import QObject, QPoint, QRect, QTimer, Signal
from PySide6.QtGui import QCursor

from keyboard_app.desktop.protocol import Capture, Clicked, Event, Field, Focused, Heard, Kind, Lost, Pressed, Ready
from keyboard_app.editing.buffer import Buffer
from keyboard_app.editing.consent import OURSELVES, Consent
from keyboard_app.editing.events import Accept, Offer
from keyboard_app.keys import BACKSPACE, Chord, Stroke, parse_chord
from keyboard_app.language.tokenizer import unfinished_word
from keyboard_app.ui.assistant.compose import ComposeBox
from keyboard_app.ui.assistant.word_list import WordList
from keyboard_app.ui.learning_switch import switch_learning
from keyboard_app.ui.other_applications import OtherApplications
from keyboard_app.ui.preferences import Preferences
from keyboard_app.ui.widgets.floating import from_desktop
from keyboard_app.ui.widgets.word_menu import show_word_menu

# A list with no words waits this long for some, so that one odd letter does not make it blink.
_EMPTY_MS = 500
# How long the caret must rest in a misspelt word for its corrections to show.
_REST_MS = 500
_CANNOT_FOLLOW = "This desktop does not let Foretype follow your typing. `foretype toggle compose` works here."


class Assistant(QObject):
    said = Signal(str)
    listening_changed = Signal()

    def __init__(self, preferences: Preferences, others: OtherApplications) -> None:
        super().__init__()
        self._preferences, self._others, self._follower = preferences, others, others.follower
        self.consent, self.list = Consent(), WordList()
        self.listening = False
        # The last field of another program, for the tray's menu, which takes the focus itself.
        self.last_field = Field()
        self._compose: ComposeBox | None = None
        self._typing = self._dismissed = False
        self._caret: QRect | None = None
        self._pointer_at_key = QPoint()
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._paused)
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._offer_corrections)
        self.list.bar.still_holds = self._follower.session.holds
        self.list.bar.chosen.connect(self._accept)
        self.list.dropped.connect(self._keep_place)
        self.list.learning.clicked.connect(lambda: self.said.emit(switch_learning(preferences, self._follower)))
        self.list.bar.right_clicked.connect(partial(show_word_menu, preferences, self.list))
        others.voice.follow(self.list.bar)
        others.happened.connect(self._handle)
        others.offered.connect(self._show)
        preferences.changed.connect(self._use_settings)
        self._use_settings()

    def toggle(self, field: Field | None = None) -> None:
        abilities = self._others.abilities
        can_follow = abilities is None or abilities.hears_keys
        self.said.emit(self.consent.toggle(field or self._field()) if can_follow else _CANNOT_FOLLOW)
        self._follow_consent()

    def compose(self) -> None:
        if self._follower.field.kind is Kind.PASSWORD:
            return self.said.emit("The compose box would show your password, so it does not open here.")
        self._compose = self._compose or ComposeBox(self._preferences, self._others)
        self._compose.open()

    def _field(self) -> Field:
        field = self._follower.field
        return Field(application=OURSELVES) if field.pid == os.getpid() else field

    def _use_settings(self) -> None:
        settings = self._preferences.settings
        self.consent.always, self.consent.never = settings.always_in, settings.never_in
        self._toggle_key, self._compose_key = parse_chord(settings.toggle_key), parse_chord(settings.compose_key)
        self._accept_keys = [parse_chord(key) for key in settings.accept_keys[: settings.suggestions]]
        self._dismiss_key = parse_chord(settings.dismiss_key)
        self.list.use_settings(settings)
        self._follow_consent()

    def _follow_consent(self) -> None:
        field = self._field()
        if field.application not in ("", OURSELVES):
            self.last_field = field
        if self.listening != (allowed := self.consent.allows(field)):
            self.listening = allowed
            self._others.link.listen(allowed)
            self._others.want_suggestions(self, allowed)
            self.listening_changed.emit()
        self._show()

    def _handle(self, event: Event) -> None:
        match event:
            case Pressed(chord):
                self._pressed(chord)
            case Heard(stroke) if isinstance(stroke, str) or stroke == BACKSPACE:
                self._dismissed &= bool(unfinished_word(self._follower.session.buffer.before))
                self._pointer_at_key = QCursor.pos()
                self._go_on()
            case Heard() | Lost() | Clicked():
                self._stop()
                if isinstance(event, Clicked) or (isinstance(event, Heard) and _moves_caret(event.stroke)):
                    self._rest.start()
            case Focused() | Ready():
                if not self._follower.grounded:
                    self._typing = self._dismissed = False
                self._follow_consent()

    def _pressed(self, chord: Chord) -> None:
        slot = self._accept_keys.index(chord) if chord in self._accept_keys else None
        if chord == self._toggle_key:
            self.toggle()
        elif chord == self._compose_key:
            self.compose()
        elif chord == self._dismiss_key and self.list.isVisible():
            self._dismissed = True
            self._show()
        elif slot is not None and self.list.isVisible() and slot < len(self.list.bar.offer.words):
            self.list.bar.choose(slot)
        elif slot is not None or chord == self._dismiss_key:  # There is nothing to take, so it is the application's.
            self._stop()
            self._follower.type(chord)

    def _accept(self, accept: Accept) -> None:
        self._follower.accept(accept)
        self._go_on()

    def _offer_corrections(self) -> None:
        """Someone who goes back to a misspelt word wants to mend it."""
        follower = self._follower
        if (
            self.listening
            and follower.field.kind is Kind.SAFE
            and not follower.selected
            and follower.session.corrections()
        ):
            self._dismissed, self._pointer_at_key = False, QCursor.pos()
            self._go_on()

    def _go_on(self) -> None:
        self._rest.stop()
        self._typing = True
        self._pause.start(self._preferences.settings.list_ms if self._follower.offer.words else _EMPTY_MS)
        self._show()

    def _paused(self) -> None:
        if self._is_pointed_at():
            self._pause.start(_EMPTY_MS)
        else:
            self._stop()

    def _is_pointed_at(self) -> bool:
        """Someone is on their way to a word. A pointer that merely lies where the list came up does not count."""
        return self.list.isVisible() and self.list.underMouse() and QCursor.pos() != self._pointer_at_key

    def _stop(self) -> None:
        self._pause.stop()
        self._rest.stop()
        self._typing = False
        self._show()

    def _show(self) -> None:
        follower, was_shown = self._follower, self.list.isVisible()
        ready = follower.grounded and (was_shown or bool(follower.offer.words))
        shown = self.listening and self._typing and not self._dismissed and ready
        keys = [Capture(key, holds_keys=True) for key in (*self._accept_keys, self._dismiss_key)] if shown else []
        self._others.capture(self, [Capture(self._toggle_key), Capture(self._compose_key), *keys])
        if not shown:
            self.list.hide()
        self.list.bar.show_offer(follower.offer if shown else Offer((), Buffer()))
        if shown:
            self.list.learning.show_state(self._preferences.learns_from(follower.session))
            self._follow_caret(was_shown)

    def _follow_caret(self, was_shown: bool) -> None:
        """Within a word the list stays put, so that the eye can find it again."""
        caret, old = self._follower.caret and from_desktop(self._follower.caret), self._caret
        same_line = caret.y() == old.y() if caret and old else caret == old
        in_word = caret == old or unfinished_word(self._follower.session.buffer.before)
        if not (was_shown and same_line and (in_word or self._is_pointed_at())):
            self._caret = caret
            self.list.show_at(caret)

    def _keep_place(self, place: QPoint) -> None:
        self._preferences.change(list_place=(place.x(), place.y()))


def _moves_caret(stroke: Stroke) -> bool:
    return isinstance(stroke, Chord) and stroke.key in ("left", "right", "up", "down", "end")

"""The assistant's states: where it listens, when its list shows, and which keys are its own."""

from collections.abc import Callable

from keyboard_app.app.consent import Consent
from keyboard_app.app.core import Core
from keyboard_app.app.live_settings import Changed
from keyboard_app.app.other_applications import OtherApplications
from keyboard_app.app.policy import is_ours
from keyboard_app.app.signals import Signal
from keyboard_app.desktop.protocol import Capture, Clicked, Event, Field, Focused, Heard, Kind, Lost, Pressed, Ready
from keyboard_app.editing.events import Accept
from keyboard_app.keys import BACKSPACE, Chord, Stroke, parse_chord
from keyboard_app.language.tokenizer import unfinished_word
from keyboard_app.translation import tr

# A list with no words waits this long for some, so that one odd letter does not make it blink.
_EMPTY_MS = 500
# How long the caret must rest in a misspelt word for its corrections to show.
_REST_MS = 500
_ITS_SETTINGS = {"toggle_key", "compose_key", "accept_keys", "dismiss_key", "suggestions", "always_in", "never_in"}


class Assistant:
    """`is_aimed_at` says whether someone is on their way to a word of the list with the pointer."""

    def __init__(self, core: Core, others: OtherApplications, is_aimed_at: Callable[[], bool]) -> None:
        self.consent, self.editor = Consent(core.settings), others.editor
        self.is_listening = self.shows_list = False
        # The last field of another program, for the tray's menu, which takes the focus itself.
        self.last_field = Field()
        self.said: Signal[[str]] = Signal()
        self.listening_changed: Signal[[]] = Signal()
        self.list_changed: Signal[[]] = Signal()
        # The user is at their keyboard, so the pointer is where they left it.
        self.typing_went_on: Signal[[]] = Signal()
        self.compose_wanted: Signal[[]] = Signal()
        self._settings, self._others, self._is_aimed_at = core.settings, others, is_aimed_at
        self._is_typing = self._is_dismissed = False
        self._pause, self._rest = core.loop.timer(self._paused), core.loop.timer(self._offer_corrections)
        others.happened.connect(self._handle)
        self.editor.offered.connect(self._update)
        core.settings.changed.connect(self._use_settings)
        self._use_settings(frozenset(_ITS_SETTINGS))

    def toggle(self, field: Field | None = None) -> None:
        abilities, field = self._others.abilities, field or self.editor.field
        if abilities and not abilities.hears_keys:
            message = tr("This desktop does not let Foretype follow your typing. `foretype toggle compose` works here.")
        elif self._settings.current.private and not self.consent.allows(field):
            message = tr("Private is on, so nothing is suggested. Turn it off in the tray's menu or on the keyboard.")
        else:
            message = self.consent.toggle(field)
        self.said.emit(message)
        self._follow_consent()

    def compose(self) -> None:
        if self.editor.field.kind is Kind.PASSWORD:
            self.said.emit(tr("The compose box would show your password, so it does not open here."))
        else:
            self.compose_wanted.emit()

    def switch_learning(self) -> None:
        self.said.emit(self.editor.switch_learning())

    def accept(self, accept: Accept) -> None:
        self.editor.accept(accept)
        self._go_on()

    def _use_settings(self, changed: Changed) -> None:
        if changed & _ITS_SETTINGS:
            settings = self._settings.current
            self._toggle_key, self._compose_key = parse_chord(settings.toggle_key), parse_chord(settings.compose_key)
            self._accept_keys = [parse_chord(key) for key in settings.accept_keys[: settings.suggestions]]
            self._dismiss_key = parse_chord(settings.dismiss_key)
            self._follow_consent()

    def _follow_consent(self) -> None:
        field = self.editor.field
        if field.application and not is_ours(field):
            self.last_field = field
        if self.is_listening != (allowed := self.consent.allows(field)):
            self.is_listening = allowed
            self._others.link.listen(allowed)
            self._others.follow_field(self, allowed)
            self.listening_changed.emit()
        self._update()

    def _handle(self, event: Event) -> None:
        match event:
            case Pressed(chord):
                self._pressed(chord)
            case Heard(stroke) if isinstance(stroke, str) or stroke == BACKSPACE:
                self._is_dismissed &= bool(unfinished_word(self.editor.session.buffer.before))
                self.typing_went_on.emit()
                self._go_on()
            case Heard() | Lost() | Clicked():
                self._stop()
                if isinstance(event, Clicked) or (isinstance(event, Heard) and _moves_caret(event.stroke)):
                    self._rest.start(_REST_MS)
            case Focused() | Ready():
                if not self.editor.has_read:
                    self._is_typing = self._is_dismissed = False
                self._follow_consent()

    def _pressed(self, chord: Chord) -> None:
        slot = self._accept_keys.index(chord) if chord in self._accept_keys else None
        if chord == self._toggle_key:
            self.toggle()
        elif chord == self._compose_key:
            self.compose()
        elif chord == self._dismiss_key and self.shows_list:
            self._is_dismissed = True
            self._update()
        elif slot is not None and self.shows_list and slot < len(self.editor.offer.candidates):
            self.accept(Accept(self.editor.offer, slot))
        elif slot is not None or chord == self._dismiss_key:  # There is nothing to take, so it is the application's.
            self._stop()
            self.editor.type(chord)

    def _offer_corrections(self) -> None:
        """Someone who goes back to a misspelt word wants to mend it."""
        editor = self.editor
        if (
            self.is_listening
            and editor.field.kind is Kind.SAFE
            and not editor.selected
            and editor.session.corrections()
        ):
            self._is_dismissed = False
            self.typing_went_on.emit()
            self._go_on()

    def _go_on(self) -> None:
        self._rest.stop()
        self._is_typing = True
        self._pause.start(self._settings.current.list_ms if self.editor.offer.candidates else _EMPTY_MS)
        self._update()

    def _paused(self) -> None:
        if self.shows_list and self._is_aimed_at():
            self._pause.start(_EMPTY_MS)
        else:
            self._stop()

    def _stop(self) -> None:
        self._pause.stop()
        self._rest.stop()
        self._is_typing = False
        self._update()

    def _update(self) -> None:
        is_ready = self.editor.has_read and (self.shows_list or bool(self.editor.offer.candidates))
        self.shows_list = self.is_listening and self._is_typing and not self._is_dismissed and is_ready
        list_keys = (*self._accept_keys, self._dismiss_key) if self.shows_list else ()
        captures = [Capture(key, holds_keys=True) for key in list_keys]
        self._others.capture(self, [Capture(self._toggle_key), Capture(self._compose_key), *captures])
        self.list_changed.emit()


def _moves_caret(stroke: Stroke) -> bool:
    return isinstance(stroke, Chord) and stroke.key in ("left", "right", "up", "down", "end")

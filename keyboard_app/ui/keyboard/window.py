"""The keyboard as a window of its own, typing into whichever application has the focus."""

from PySide6.QtCore import QPoint, QRect, Signal
from PySide6.QtGui import QGuiApplication, QResizeEvent, QScreen
from PySide6.QtWidgets import QDialog

from keyboard_app.access.layout import FIRST_LAYER
from keyboard_app.desktop.protocol import Capture, Event, Focused, Kind, Pressed, Ready, Tapped
from keyboard_app.ui.keyboard import placement
from keyboard_app.ui.keyboard.panel import Panel
from keyboard_app.ui.keyboard.presses import MOUSE
from keyboard_app.ui.learning_switch import switch_learning
from keyboard_app.ui.other_applications import OtherApplications, point_of
from keyboard_app.ui.preferences import Preferences
from keyboard_app.ui.widgets.floating import FloatingWindow, numbers_of, screen_near, to_desktop
from keyboard_app.ui.widgets.running_app import running_app
from keyboard_app.ui.widgets.suggestion_bar import SuggestionBar
from keyboard_app.ui.widgets.word_menu import word_actions

_TITLE_HEIGHT = 28
# A dialog's margin may be covered.
_DIALOG_MARGIN = 14
_NO_SWITCH = "This desktop does not let Foretype hear a switch: see `foretype doctor`."


class KeyboardWindow(FloatingWindow):
    # "settings" or "words".
    dialog_wanted = Signal(str)
    quit_wanted = Signal()

    def __init__(self, preferences: Preferences, others: OtherApplications) -> None:
        super().__init__("Foretype keyboard")
        self._preferences, self._others, self._follower = preferences, others, others.follower
        self._dragged_from: QRect | None = None
        # Each screen's free area, as it was before we docked in it.
        self._areas: dict[tuple[int, ...], QRect] = {}
        self.bar = SuggestionBar(numbered=False)
        self.bar.still_holds = self._follower.session.holds
        self.bar.chosen.connect(self._follower.accept)
        self.panel = Panel(preferences, self._follower, self.bar, others.voice, self._mouse)
        self.bar.right_clicked.connect(self._ask_about)
        others.voice.follow(self.bar)
        self.panel.setParent(self)
        self.panel.commanded.connect(self._command)
        self.panel.banner.changed.connect(self._make_room_for_question)
        self.panel.presses.dragged.connect(self._drag)
        others.offered.connect(self._show_offer)
        others.happened.connect(self._handle)
        preferences.changed.connect(self._use_settings)
        app = running_app()
        app.screenAdded.connect(self._watch_screen)
        app.screenRemoved.connect(self._place)
        for screen in app.screens():
            self._watch_screen(screen)
        self._use_settings()
        self.collapse(False)

    def collapse(self, collapsed: bool) -> None:
        """Hidden, it leaves one key, which a switch or a dwell can still choose."""
        self.panel.collapsed = collapsed
        self._others.want_suggestions(self, not collapsed)
        self.panel.open_layer(FIRST_LAYER)
        self._place()

    def make_room_for(self, dialog: QDialog) -> None:
        """Moves the dialog clear of the keys. On a screen too small for both, the keys hide until it closes."""
        keys = self.geometry()
        if not keys.intersects(dialog.frameGeometry()):
            return
        area, height = self._area(keys.center()), dialog.height() + _TITLE_HEIGHT
        is_low = keys.center().y() > area.center().y()
        dialog.move(dialog.x(), area.top() if is_low else area.bottom() - height)
        room = keys.top() - area.top() if is_low else area.bottom() - keys.bottom()
        if room < height - _DIALOG_MARGIN and not self.panel.collapsed:
            self.collapse(True)
            dialog.finished.connect(self._come_back)

    def shut(self) -> None:
        self.panel.shut()
        self._others.capture(self, [])
        self._others.want_suggestions(self, False)
        self._others.link.keyboard_at(0, None)
        self._others.link.reserve("none", None)
        self.hide()
        self.deleteLater()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.panel.setGeometry(self.rect())

    def _come_back(self) -> None:
        self.collapse(False)

    def _make_room_for_question(self) -> None:
        if self.panel.collapsed:
            self._place()

    def _use_settings(self) -> None:
        settings, abilities = self._preferences.settings, self._others.abilities
        self.setWindowOpacity(settings.opacity / 100)
        self.bar.set_slot_count(settings.suggestions)
        switches = self.panel.scanning.switches
        self._others.capture(self, [Capture(switch, any_modifiers=True) for switch in switches])
        self.panel.can_click = bool(abilities and abilities.has_pointer)
        cannot_scan = switches and abilities and not abilities.captures_keys
        self.panel.banner.say("switch", _NO_SWITCH if cannot_scan else "", {"OK": lambda: None})
        self._show_offer()
        self._place()

    def _show_offer(self) -> None:
        follower = self._follower
        reason = "Password field" if follower.field.kind is Kind.PASSWORD else "Private mode" * follower.private
        self.bar.show_offer(follower.offer)
        self.panel.banner.say("private", reason and f"{reason}: nothing is suggested or kept.")
        self.panel.refresh()

    def _handle(self, event: Event) -> None:
        match event:
            case Pressed(chord):
                self.panel.scanning.press(chord)
            case Tapped(x, y, down):
                (self.panel.presses.put_down if down else self.panel.presses.lift)(MOUSE, point_of(x, y))
            case Focused():
                self.raise_()
            case Ready():
                self._use_settings()

    def _mouse(self, button: str, down: bool) -> None:
        self._others.link.mouse(button, down, self.panel.keyboard.modifiers.held)
        if not down:
            self.panel.keyboard.modifiers.spend()
        self._follower.forget()

    def _command(self, name: str) -> None:
        settings = self._preferences.settings
        if name in ("hide", "show"):
            self.collapse(name == "hide")
        elif name in ("top", "bottom"):
            self._preferences.change(keyboard_dock="none" if settings.keyboard_dock == name else name)
        elif name in ("settings", "words"):
            self.panel.open_layer(FIRST_LAYER)
            self.dialog_wanted.emit(name)
        elif name == "learn":
            self.panel.show_status(switch_learning(self._preferences, self._follower))
        elif name == "quit":
            question = "Close the keyboard? You may need help to start it again."
            self.panel.banner.say("quit", question, {"Stay": lambda: None, "Close": self.quit_wanted.emit})
        else:
            is_resize = name in ("larger", "smaller")
            start = self._floating_place() if is_resize else self._floating_place(self.geometry().center())
            if rect := placement.after_command(start, name, self._area(self.geometry().center())):
                self._keep(rect, settings.keyboard_dock if is_resize else "none")

    def _ask_about(self, word: str) -> None:
        if actions := word_actions(self._preferences, word):
            question = f"“{word}”: forget what was learned about it, or never suggest it?"
            self.panel.banner.say("word", question, {"Cancel": lambda: None, **actions})

    def _drag(self, handle: str, distance: QPoint, done: bool) -> None:
        start = self._dragged_from = self._dragged_from or self.geometry()
        dock = self._preferences.settings.keyboard_dock
        if handle == "move":
            rect, dock = self._floating_place(), "none"
            rect.moveTopRight(start.topRight() + distance)
        else:  # Docked at the bottom, there is no room below to drag into.
            rect = start.adjusted(0, 0, distance.x(), -distance.y() if dock == "bottom" else distance.y())
            rect.setSize(rect.size().expandedTo(placement.SMALLEST))
        self.setGeometry(
            rect if dock == "none" else placement.placed(numbers_of(rect), dock, self._area(start.center()))
        )
        if done:
            self._dragged_from = None
            if dock != "none":
                rect.setWidth(self._floating_place().width())
            self._keep(rect, dock) if distance else self._place()

    def _floating_place(self, centre: QPoint | None = None) -> QRect:
        rect = placement.placed(self._preferences.settings.keyboard_place, "none", self._area(self.geometry().center()))
        if centre:
            rect.moveCenter(centre)
        return rect

    def _keep(self, rect: QRect, dock: str) -> None:
        place = numbers_of(placement.placed(numbers_of(rect), "none", self._area(rect.center())))
        self._preferences.change(keyboard_place=place, keyboard_dock=dock)

    def _area(self, point: QPoint) -> QRect:
        screen = screen_near(point)
        key = numbers_of(screen.geometry())
        if key not in self._areas:
            self._areas[key] = screen.availableGeometry()
        return self._areas[key]

    def _watch_screen(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._place)
        screen.logicalDotsPerInchChanged.connect(self._place)
        self._place()

    def _place(self) -> None:
        settings = self._preferences.settings
        place, dock = settings.keyboard_place, settings.keyboard_dock
        anchor = QRect(*place).center() if place else QGuiApplication.primaryScreen().geometry().center()
        rect = placement.placed(place, dock, self._area(anchor))
        self.setGeometry(placement.collapsed(rect, self.panel.banner.has_question) if self.panel.collapsed else rect)
        self.panel.lit = self.panel.lit - {"top", "bottom"} | {dock}
        self.panel.refresh()
        area = to_desktop(self.geometry())
        self._others.link.keyboard_at(self.winId(), area)
        self._others.link.reserve(*(("none", None) if self.panel.collapsed or dock == "none" else (dock, area)))

"""The writing window: a toolbar and a status line around the writing pad."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QLabel,
    QMainWindow,
    QSizePolicy,
    QToolBar,
    QVBoxLayout,
    QWidget,
)

from keyboard_app.editing.savings import Savings
from keyboard_app.language.scripts import why_no_suggestions
from keyboard_app.profile.settings import FONT_SIZES
from keyboard_app.ui.opening import open_settings, open_words, open_write_like_me
from keyboard_app.ui.preferences import Preferences
from keyboard_app.ui.settings.neural_installer import first_offer, installer_of
from keyboard_app.ui.widgets.dialogs import dropped_files
from keyboard_app.ui.widgets.learning_button import LearningButton
from keyboard_app.ui.widgets.notice import Notice
from keyboard_app.ui.widgets.theme import apply_theme, line_icon
from keyboard_app.ui.writing.document import Document
from keyboard_app.ui.writing.draft_keeper import DraftKeeper
from keyboard_app.ui.writing.pad import WritingPad
from keyboard_app.ui.writing.pad_help import PadHelp

if TYPE_CHECKING:
    from keyboard_app.ui.writing.embedded_keyboard import EmbeddedKeyboard

_Key = QKeySequence.StandardKey
_MESSAGE_MS = 4000


class WritingWindow(QMainWindow):
    def __init__(self, preferences: Preferences, keeper: DraftKeeper) -> None:
        super().__init__()
        self.preferences = preferences
        self.pad = WritingPad(preferences.predictor)
        self.help = PadHelp(preferences, self.pad)
        self.document = Document(self.pad, keeper)
        self.notice = Notice()
        self.savings = QLabel()
        self.learning = LearningButton(Qt.FocusPolicy.TabFocus)
        self.keyboard: EmbeddedKeyboard | None = None
        self.commands: dict[str, QAction] = {}
        self._toolbar = QToolBar("Toolbar", movable=False, iconSize=QSize(22, 22))
        self._add_commands()
        self._lay_out()

        self.pad.savings_changed.connect(self._show_savings)
        self.pad.box.textChanged.connect(self._check_spaces)
        self.document.changed.connect(self._show_title)
        self.document.saved.connect(lambda: self.statusBar().showMessage("   Saved.", _MESSAGE_MS))
        self.document.saved.connect(self.help.finish)
        self.pad.offered.connect(self._show_learning)
        self.pad.box.files_dropped.connect(partial(open_write_like_me, preferences, self))
        self.learning.clicked.connect(lambda: preferences.change(learning=not preferences.settings.learning))
        self.setAcceptDrops(True)
        self.document.keeper.failed.connect(self.notice.say)
        preferences.failed.connect(self.notice.say)
        preferences.changed.connect(self._use_settings)
        QApplication.styleHints().colorSchemeChanged.connect(self._use_settings)
        self._use_settings()
        self._show_title()
        self._show_savings(self.pad.savings)
        self.pad.box.setFocus()

    def offer_paragraph_model(self) -> None:
        def download() -> None:
            installer_of(self.preferences).install()
            self._open_settings()  # Its first page shows the progress.

        if offer := first_offer(self.preferences):
            self.notice.offer(offer, "Download", download)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        self.pad.box.files_dropped.emit(dropped_files(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.document.keeper.keep_now()  # The computer may be shutting down, and the question go unanswered.
        if self.document.may_be_dropped():
            self.document.keeper.discard()
            event.accept()
        else:
            event.ignore()

    def _add_commands(self) -> None:
        box = self.pad.box
        self._command("new", "New", self.document.new, _Key.New)
        self._command("open", "Open", self.document.open, _Key.Open)
        self._command("save", "Save", self.document.save, _Key.Save)
        self._command("save-as", "Save as", self.document.save_as, "Ctrl+Shift+S")
        self._toolbar.addSeparator()
        box.undoAvailable.connect(self._command("undo", "Undo", box.undo, _Key.Undo).setEnabled)
        box.redoAvailable.connect(self._command("redo", "Redo", box.redo, _Key.Redo).setEnabled)
        self._command("copy", "Copy all", self._copy_all, "Ctrl+Shift+C")
        self._command("speak", "Speak the text, or stop", self._speak, "Ctrl+R", labelled=False)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._toolbar.addWidget(gap)
        self._command("smaller", "Smaller text", lambda: self._resize_text(-2), _Key.ZoomOut, labelled=False)
        self._command("larger", "Larger text", lambda: self._resize_text(2), _Key.ZoomIn, labelled=False)
        self._command("keyboard", "On-screen keyboard", self._toggle_keyboard, "Ctrl+K", labelled=False).setCheckable(
            True
        )
        self._command("words", "My words", partial(open_words, self.preferences, self), "Ctrl+M", labelled=False)
        self._command("settings", "Settings", self._open_settings, "Ctrl+,")
        self.commands["undo"].setEnabled(False)
        self.commands["redo"].setEnabled(False)
        QShortcut(QKeySequence("Ctrl+="), self, self.commands["larger"].trigger)
        QShortcut(QKeySequence("F6"), self, self._switch_focus)
        QShortcut(QKeySequence("Esc"), self, box.setFocus)
        QShortcut(QKeySequence("Ctrl+Q"), self, self.close)

    def _command(
        self, name: str, label: str, run: Callable[[], object], keys: _Key | str, *, labelled: bool = True
    ) -> QAction:
        action = self.commands[name] = QAction(label, self)
        action.setShortcut(QKeySequence(keys))
        action.setToolTip(f"{label} ({action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})")
        action.triggered.connect(lambda: run())
        self.addAction(action)  # Its key must work when a narrow window hides its button.
        self._toolbar.addAction(action)
        button = self._toolbar.widgetForAction(action)
        button.setAccessibleName(label)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if not labelled:
            action.setPriority(QAction.Priority.LowPriority)
        return action

    def _lay_out(self) -> None:
        self.addToolBar(self._toolbar)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        if more := self._toolbar.findChild(QWidget, "qt_toolbar_ext_button"):
            more.setAccessibleName("More commands")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # Qt's own would hide the toolbar.
        centre = QWidget()
        column = self._column = QVBoxLayout(centre)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.notice)
        column.addWidget(self.pad, 1)
        self.setCentralWidget(centre)
        hint = QLabel("Click a word, or press Tab for the first or Ctrl and its number.")
        hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addWidget(hint, 1)
        self.statusBar().addPermanentWidget(self.learning)
        self.statusBar().addPermanentWidget(self.savings)
        self.setMinimumSize(480, 320)
        self.resize(QSize(1000, 560).boundedTo(self.screen().availableSize()))

    def _use_settings(self) -> None:
        colours = apply_theme(self.preferences.settings.theme)
        for name, action in self.commands.items():
            action.setIcon(line_icon(name, colours))
        self._show_learning()
        self._show_keyboard(self.preferences.settings.keyboard_in_window)
        for first, second in pairwise([self.pad.box, *self.pad.bar.slots]):
            self.setTabOrder(first, second)

    def _switch_focus(self) -> None:
        (self.pad.bar.slots[0] if self.pad.box.hasFocus() else self.pad.box).setFocus()

    def _resize_text(self, step: int) -> None:
        size = self.preferences.settings.font_size + step
        self.preferences.change(font_size=min(max(size, FONT_SIZES[0]), FONT_SIZES[-1]))

    def _open_settings(self) -> None:
        open_settings(self.preferences, self)

    def _show_keyboard(self, shown: bool) -> None:
        self.commands["keyboard"].setChecked(shown)
        if shown and self.keyboard is None:
            from keyboard_app.ui.writing.embedded_keyboard import EmbeddedKeyboard  # Only its users pay for it.

            self.keyboard = EmbeddedKeyboard(self.preferences, self.pad, self.help.voice)
            self._column.addWidget(self.keyboard)
            self.resize(self.size().expandedTo(QSize(0, 700)).boundedTo(self.screen().availableSize()))
        elif self.keyboard and not shown:
            self.keyboard.shut()
            self.keyboard = None

    def _toggle_keyboard(self) -> None:
        self.preferences.change(keyboard_in_window=not self.preferences.settings.keyboard_in_window)

    def _copy_all(self) -> None:
        QApplication.clipboard().setText(self.pad.box.text())
        self.help.finish()
        self.statusBar().showMessage("   Copied.", _MESSAGE_MS)

    def _speak(self) -> None:
        self.help.voice.speak_or_stop(self.pad.box.createMimeDataFromSelection().text() or self.pad.box.text())

    def _show_learning(self) -> None:
        self.learning.show_state(self.help.is_learning)

    def _check_spaces(self) -> None:
        """Says once why the bar is of no help with Chinese, Japanese or Thai."""
        if problem := why_no_suggestions(self.pad.session.buffer.before):
            self.pad.box.textChanged.disconnect(self._check_spaces)
            self.notice.say(problem)

    def _show_title(self) -> None:
        self.setWindowTitle(f"{'• ' * self.document.is_unsaved}{self.document.name} – Foretype")

    def _show_savings(self, savings: Savings) -> None:
        self.savings.setText(f"Keystrokes saved: {savings.saved:,} ({savings.percent}%)")

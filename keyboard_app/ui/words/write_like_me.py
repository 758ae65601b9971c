"""Learns from the user's own files: who they are, then what would be learned, then whether to keep it."""

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLabel, QProgressBar, QVBoxLayout, QWidget

from keyboard_app.app.core import Core
from keyboard_app.learning.store import Word
from keyboard_app.translation import tr, tr_count
from keyboard_app.ui.widgets.buttons import button
from keyboard_app.ui.words.choices import Choices
from keyboard_app.ui.words.study_link import StudyLink

_STEPS = 1000
_LONGEST_PROBLEM = 220


class WriteLikeMe(QDialog):
    def __init__(self, core: Core, paths: Sequence[Path], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Write like me"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumSize(720, 520)
        self.status = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._progress = QProgressBar(textVisible=False)
        self._authors = Choices(tr("That is me"), tr("Search for a name or address"), 1)
        self._words = Choices(tr("Leave out"), tr("Search the new words"), 4, crosses_out=True)
        self._next, self._keep, self._close = (button(text) for text in (tr("Next"), tr("Keep"), tr("Cancel")))
        self._next.clicked.connect(self._read)
        self._keep.clicked.connect(self._store)
        self._close.clicked.connect(self.reject)
        column, answers = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(22, 18, 22, 18)
        for part in (self.status, self._progress, self._authors, self._words):
            column.addWidget(part)
        column.addStretch()
        for answer in (self._next, self._keep, self._close):
            answers.addWidget(answer)
        column.addLayout(answers)
        self._show(tr("Looking for the authors…"), self._progress)
        self._link = StudyLink()
        self._link.heard.connect(self._hear)
        self._link.kept.connect(core.words.note_edit)
        self.destroyed.connect(self._link.cancel)  # Also when its parent closes.
        self._link.send((core.profile, core.settings.current.model, list(paths)))

    def _show(self, status: str, *parts: QWidget) -> None:
        self.status.setText(status)
        self._progress.setRange(0, 0)
        for part in (self._progress, self._authors, self._words, self._next, self._keep):
            part.setVisible(part in parts)
        if parts and parts[0].focusProxy():  # A switch could not reach its field otherwise.
            parts[0].setFocus()

    def _hear(self, kind: str, value: Any) -> None:
        match kind:
            case "progress":
                self._progress.setRange(0, _STEPS)
                self._progress.setValue(round(value * _STEPS))
            case "authors":
                self._ask_who(value)
            case "study":
                self._review(*value)
            case "kept":
                self._finish(tr("Done. You can take it out again in My words, under Sources."))
            case "failed":
                self._finish(value)

    def _ask_who(self, authors: list[tuple[str, int]]) -> None:
        if not authors:
            return self._read()
        if len(authors) == 1:
            self._authors.toggle(authors[0][0])
        self._authors.show_entries([(f"{name} ({count:,})", name) for name, count in authors])
        question = tr(
            "Which of these are you? Choose every name and address of yours. Nobody else's words are learned."
        )
        self._show(question, self._authors, self._next)

    def _read(self) -> None:
        self._show(tr("Reading. Nothing is stored until you choose Keep."), self._progress)
        self._link.send(sorted(self._authors.chosen))

    def _review(self, summary: str, skipped: list[str], new_words: list[Word]) -> None:
        lines = [summary]
        if skipped:
            problem = textwrap.shorten(skipped[0], _LONGEST_PROBLEM, placeholder="…")
            more = tr_count(
                "({count:,} more could not be read.)", "({count:,} more could not be read.)", len(skipped) - 1
            )
            lines.append(f"{problem} {more}" if skipped[1:] else problem)
        if not new_words:
            return self._show("\n\n".join(lines), self._keep)
        lines.append(tr("Choose any new word to leave it out. The rarest come last: look there for private ones."))
        self._words.show_entries([(f"{word.text} ({word.count:,})", word.text) for word in new_words])
        self._show("\n\n".join(lines), self._words, self._keep)

    def _store(self) -> None:
        self._link.keep(self._words.chosen)
        self._finish(tr("Storing… This goes on if you close the window."), self._progress)

    def _finish(self, message: str, *parts: QWidget) -> None:
        self._show(message, *parts)
        self._close.setText(tr("Close"))
        self._close.setAccessibleName(tr("Close"))

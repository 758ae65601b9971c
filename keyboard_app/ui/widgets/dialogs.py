"""Message boxes and file choosers. File names are the user's text, so nothing in them is read as markup."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QRect, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

Button = QMessageBox.StandardButton


def tell(parent: QWidget | None, message: str) -> None:
    ask(parent, message, Button.Ok, Button.Ok)


def agrees(parent: QWidget | None, question: str) -> bool:
    return ask(parent, question, Button.Yes | Button.No, Button.No) == Button.Yes


def ask(parent: QWidget | None, message: str, buttons: Button, default: Button) -> Button:
    box = QMessageBox(QMessageBox.Icon.Warning, "Foretype", message, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setWindowModality(Qt.WindowModality.WindowModal)  # The on-screen keyboard must go on working.
    box.setDefaultButton(default)
    answer = Button(box.exec())
    box.deleteLater()
    return answer


def choose_files(
    parent: QWidget,
    title: str,
    kinds: str,
    *,
    several: bool = False,
    folder: Path | None = None,
    save_as: Path | None = None,
) -> list[Path]:
    dialog = QFileDialog(parent, title, str(save_as.parent if save_as else folder or Path.home()), kinds)
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(save_as.suffix[1:] or "txt")
        dialog.selectFile(save_as.name)  # A name to accept, for those to whom typing one is costly.
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if several else QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def choose_folder(parent: QWidget, title: str) -> list[Path]:
    dialog = QFileDialog(parent, title, str(Path.home()))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return _chosen(dialog)


def _chosen(dialog: QFileDialog) -> list[Path]:
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    names = dialog.selectedFiles() if dialog.exec() else []
    dialog.deleteLater()
    return list(map(Path, names))


def least_height_of(dialog: QWidget) -> int:
    """With its frame."""
    return _frame_height(dialog) + (dialog.minimumHeight() or dialog.minimumSizeHint().height())


def put_at(dialog: QWidget, place: QRect) -> None:
    """`place` includes the frame. The width stays."""
    dialog.resize(dialog.width(), place.height() - _frame_height(dialog))
    dialog.move(place.topLeft())


def _frame_height(dialog: QWidget) -> int:
    return dialog.frameGeometry().height() - dialog.height()


def dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]

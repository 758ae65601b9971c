"""A window whose dialog, of a given least height, opens on Enter."""

import sys

from PySide6.QtWidgets import QApplication, QDialog, QLineEdit

app = QApplication(["dialogform"])
window = QLineEdit()
dialog = QDialog(window, windowTitle="Tall dialog", minimumHeight=int(sys.argv[1]))
dialog.setGeometry(200, 60, 700, 700)
window.returnPressed.connect(dialog.show)
window.show()
app.exec()

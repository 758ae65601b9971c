"""Qt's application object, with its real type."""

from PySide6.QtWidgets import QApplication


def running_app() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app

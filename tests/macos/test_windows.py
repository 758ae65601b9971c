"""Real Qt windows, told that they are on the cocoa platform. The sources are in qtbase's cocoa plug-in."""

import os
from importlib import import_module
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor, QGuiApplication
from PySide6.QtWidgets import QDialog, QMenu, QPushButton, QSystemTrayIcon, QVBoxLayout

from keyboard_app.ui.resident.tray import Tray
from keyboard_app.ui.widgets import cocoa, floating
from keyboard_app.ui.widgets.word_menu import show_word_menu


@pytest.fixture
def views(mac, qapp, monkeypatch):
    """Gives each window an NSView, by its native id."""
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: "cocoa")
    monkeypatch.setattr(floating, "desktop_kind", lambda: "macos")
    monkeypatch.setattr(floating, "float_above", lambda native_id: None)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    made = {}

    def view_of(c_void_p):
        areas = []
        view = Mock(native_id=c_void_p, trackingAreas=lambda: areas, addTrackingArea_=areas.append)
        view.window().contentView = lambda: view
        view.window().styleMask = lambda: 0
        return made.setdefault(c_void_p, view)

    mac.objc_object, mac.pyobjc_id = view_of, lambda view: view.native_id
    mac.launch(10, "TextEdit")
    return made


@pytest.fixture
def settle_in(qapp, views):
    yield lambda: cocoa.settle_in(qapp)
    qapp.lastWindowClosed.disconnect(import_module("keyboard_app.desktop.macos.own_application").give_focus_back)


def test_only_a_process_that_floats_is_kept_from_the_dock_and_from_taking_the_focus(mac, settle_in):
    """`QCocoaWindow::raise` and `applicationDidFinishLaunching` each activate the application unless told not to."""
    settle_in()
    assert mac.policy.endswith("Regular")
    floating.prepare_for_floating()
    settle_in()
    assert mac.policy.endswith("Accessory")
    assert os.environ["QT_MAC_SET_RAISE_PROCESS"] == "0"
    assert os.environ["QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM"]


@pytest.mark.parametrize(("moved_on_to", "front"), [(None, 10), (11, 11)])
def test_a_dialog_takes_the_focus_in_this_space_and_gives_it_back(mac, views, settle_in, qapp, moved_on_to, front):
    settle_in()
    keyboard, dialog = floating.FloatingWindow("keys"), QDialog()
    keyboard.show()
    dialog.show()
    assert mac.front == 10
    cocoa.come_forward(dialog)
    assert mac.front == os.getpid()
    views[dialog.winId()].window().setCollectionBehavior_.assert_called_once_with(2 | 256)
    if moved_on_to:
        mac.launch(moved_on_to, "Notes")
    qapp.lastWindowClosed.emit()
    assert mac.front == front
    keyboard.hide()
    dialog.hide()


def test_a_click_on_the_tray_neither_aborts_nor_opens_a_second_menu(mac, settle_in):
    """`statusItemMenuBeganTracking:` throws on macOS 27, and before that emits Trigger (qcocoasystemtrayicon.mm)."""
    methods = mac.classes["QStatusItemDelegate"] = {b"statusItemMenuBeganTracking:": Mock(side_effect=SystemError)}
    settle_in()
    tray = Tray(Mock(current=SimpleNamespace(private=False)), Mock())
    methods[b"statusItemMenuBeganTracking:"](None, None)
    tray.activated.emit(QSystemTrayIcon.ActivationReason.Trigger)
    assert not tray.menu.isVisible()
    tray.hide()


def test_words_are_pointed_at_while_another_application_is_active(mac, views):
    """Qt drops its own enter, move and leave events unless `NSApp.active` (qnsview_mouse.mm)."""
    window, pointed = floating.FloatingWindow("list"), []

    class Word(QPushButton):
        def enterEvent(self, event):
            pointed.append(self.text())

    column, slots = QVBoxLayout(window), [Word("one"), Word("two")]
    for slot in slots:
        column.addWidget(slot)
    window.setGeometry(300, 300, 200, 100)
    for _ in range(2):
        window.hide()
        window.show()
    view = views[window.winId()]
    (area,) = view.trackingAreas()
    assert area.options & mac.NSTrackingActiveAlways

    def point(selector, place):
        with pytest.MonkeyPatch.context() as patch:  # A real move would bring the offscreen platform's own events.
            patch.setattr(QCursor, "pos", lambda: place)
            getattr(area.owner(), selector)(Mock(window=view.window))
        return [widget.underMouse() for widget in (window, *slots)]

    first, second = (slot.mapToGlobal(slot.rect().center()) for slot in slots)
    assert point("mouseEntered_", first) == [True, True, False]
    assert point("mouseMoved_", first + QPoint(1, 0)) == [True, True, False]
    assert point("mouseMoved_", second) == [True, False, True]
    assert point("mouseExited_", QPoint()) == [False, False, False]
    assert pointed == ["one", "two"]
    point("mouseEntered_", first)
    window.hide()
    window.show()
    assert not any(widget.underMouse() for widget in (window, *slots))
    assert point("mouseEntered_", first) == [True, True, False]
    point("mouseExited_", QPoint())
    mac.front = os.getpid()  # Now Qt makes the events, and ours would double them.
    assert point("mouseEntered_", first) == [False, False, False]
    window.hide()


def test_the_menu_of_a_word_leaves_the_focus_alone(mac, views):
    window = floating.FloatingWindow("list")
    show_word_menu(Mock(), window, Mock(text="word"))
    menu = window.findChild(QMenu)
    panel = views[menu.winId()].window()
    menu.hide()
    panel._setPreventsActivation_.assert_called_once_with(True)

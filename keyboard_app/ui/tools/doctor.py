"""`foretype doctor`: what this desktop allows, what is missing, and whether typing really arrives."""

import os
from collections.abc import Callable

from PySide6.QtCore import QDeadlineTimer, QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit

from keyboard_app.desktop.backends import findings
from keyboard_app.desktop.protocol import Event, Finding, Focused, Problem, Ready
from keyboard_app.translation import tr
from keyboard_app.ui.application import start_qt
from keyboard_app.ui.inbox import Inbox
from keyboard_app.ui.widgets.cocoa import come_forward
from keyboard_app.ui.widgets.floating import prepare_for_floating

_SAMPLE = "Foretype é ß я 😀"
_ABILITIES = {
    "knows_focus": tr("Know which window is in front"),
    "hears_keys": tr("Follow your typing"),
    "captures_keys": tr("Use hotkeys and switches"),
    "reads_text": tr("Read the text at the caret and recognise passwords"),
    "has_pointer": tr("Click anywhere by dwell or switch"),
}


def doctor() -> int:
    problems = sum(map(_print, findings()))
    prepare_for_floating()
    start_qt()
    events: list[Event] = []
    inbox = Inbox()
    inbox.arrived.connect(events.append)
    try:
        _wait(lambda: any(isinstance(event, Ready | Problem) for event in events), 15_000)
        if ready := next((event for event in events if isinstance(event, Ready)), None):
            print("\n" + tr("Desktop: {name}", name=ready.abilities.name))
            for name, meaning in _ABILITIES.items():
                print((tr("yes") if getattr(ready.abilities, name) else tr("no")).ljust(7), meaning)
            print()
            problems += _print(Finding(tr("Typing into a window of our own"), _try_typing(inbox, events)))
        elif not events:
            events.append(Problem(tr("It did not start.")))
    finally:
        inbox.link.close()
    problems += sum(
        _print(Finding(tr("The desktop"), e.message)) for e in dict.fromkeys(events) if isinstance(e, Problem)
    )
    return int(bool(problems))


def _try_typing(inbox: Inbox, events: list[Event]) -> str:
    box = QLineEdit()
    box.setWindowTitle(tr("Foretype is trying the keys"))
    box.setMinimumWidth(420)
    box.show()
    come_forward(box)
    box.activateWindow()
    _wait(box.isActiveWindow, 500)
    inbox.link.activate(box.winId())
    if not _wait(box.isActiveWindow, 5000):  # Or the sample would land in someone's document.
        return tr("The test window did not get the focus, so nothing was typed. Run this again and click that window.")
    _wait(lambda: any(isinstance(event, Focused) and event.field.pid == os.getpid() for event in events), 1000)
    inbox.link.send([_SAMPLE])
    if _wait(lambda: box.text() == _SAMPLE, 5000):
        return ""
    return tr(
        "What arrived is not what was sent. Mend any other problem listed here, and turn off other input methods."
    )


def _wait(condition: Callable[[], bool], milliseconds: int) -> bool:
    deadline, waker = QDeadlineTimer(milliseconds), QTimer(interval=20)
    waker.start()
    while not condition() and not deadline.hasExpired():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    return condition()


def _print(finding: Finding) -> bool:
    problem = tr("PROBLEM {subject}: {problem}", subject=finding.subject, problem=finding.problem)
    print(problem if finding.problem else tr("ok      {subject}", subject=finding.subject), flush=True)
    return bool(finding.problem)

"""The personal store, for the windows: writes happen off the UI thread."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QObject, Qt, Signal

from keyboard_app.errors import ForetypeError
from keyboard_app.learning.personal_words import PersonalWords
from keyboard_app.learning.store import Store


class Memory(QObject):
    # The user has added, forgotten or blocked something, so what is on offer may be out of date.
    edited = Signal()
    erased = Signal()
    failed = Signal(str)
    _ended = Signal(object, object)

    def __init__(self, store: Store, words: PersonalWords) -> None:
        super().__init__()
        self.store, self.words = store, words
        self._writer = ThreadPoolExecutor(1)
        self._ended.connect(self._end_edit, Qt.ConnectionType.QueuedConnection)
        self._unwanted: deque[str] = deque()
        self._problem, self._damage = "", store.problem
        self._snippets: tuple[int, dict[str, str]] | None = None

    def snippets(self) -> dict[str, str]:
        if self._snippets is None or self._snippets[0] != self.store.revision:
            snippets = self.store.snippets()
            self._snippets = self.store.revision, {name.casefold(): text for name, text in snippets.items()}
        return self._snippets[1]

    def learn(self, text: str, before: str = "") -> None:
        self.in_background(lambda: self.words.learn(text, before))

    def edit(self, change: Callable[[], object], then: Callable[[str], object] | None = None) -> None:
        """After any learning that is under way, so that a forgotten word does not come straight back.

        `then` is called on the UI thread with what went wrong, or "". Without it, a failure goes to `failed`.
        """
        self._writer.submit(change).add_done_callback(lambda outcome: self._ended.emit(outcome, then))

    def forgetting(self, *words: str) -> Callable[[], object]:
        """A change for `edit`. It takes along every word that waits, since wiping a large store takes seconds."""
        self._unwanted.extend(words)

        def forget() -> None:
            if waiting := [self._unwanted.popleft() for _ in range(len(self._unwanted))]:
                self.store.forget(*waiting)

        return forget

    def in_background(self, job: Callable[[], object]) -> Future[None]:
        def run() -> None:
            try:
                job()
                self._problem = ""
            except ForetypeError as error:
                if str(error) != self._problem:
                    self.failed.emit(f"Your words are not being learned. {error}")
                self._problem = str(error)
            if self.store.problem not in ("", self._damage):  # In a large store it is found only on use.
                self._damage = self.store.problem
                self.failed.emit(self._damage)

        return self._writer.submit(run)

    def _end_edit(self, outcome: Future[object], then: Callable[[str], object] | None) -> None:
        try:
            outcome.result()
            problem = ""
        except ForetypeError as error:
            problem = str(error)
        self.edited.emit()
        if then:
            then(problem)
        elif problem:
            self.failed.emit(problem)

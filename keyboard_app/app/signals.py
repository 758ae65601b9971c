"""How the core tells the windows what has changed, and what it needs of their event loop."""

from collections.abc import Callable
from typing import Generic, ParamSpec, Protocol

Arguments = ParamSpec("Arguments")


class Signal(Generic[Arguments]):
    """For the loop's thread alone. Listeners are called at once, in the order that they connected."""

    def __init__(self) -> None:
        self._listeners: list[Callable[Arguments, object]] = []

    def connect(self, listener: Callable[Arguments, object]) -> None:
        self._listeners.append(listener)

    def disconnect(self, listener: Callable[Arguments, object]) -> None:
        self._listeners = [other for other in self._listeners if other != listener]

    def emit(self, *arguments: Arguments.args, **named: Arguments.kwargs) -> None:
        for listener in tuple(self._listeners):
            listener(*arguments, **named)


class Timer(Protocol):
    """Fires once. To start it again puts that off."""

    def start(self, milliseconds: int, /) -> None: ...

    def stop(self) -> None: ...


class Loop(Protocol):
    def post(self, job: Callable[[], object]) -> None:
        """Runs the job on the loop's thread, later. Any thread may call this."""

    def timer(self, job: Callable[[], object]) -> Timer: ...

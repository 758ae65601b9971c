"""The core without Qt: an event loop that the test turns by hand, and a simulated application."""

from collections import deque
from queue import SimpleQueue

from keyboard_app.app.core import Core
from keyboard_app.app.other_applications import OtherApplications
from keyboard_app.desktop import protocol
from keyboard_app.desktop.protocol import READ_AFTER, READ_BEFORE, Changed, Field, Focused, Heard, Kind, Read, Text
from keyboard_app.editing.buffer import Buffer
from keyboard_app.editing.events import Accept
from keyboard_app.editing.strokes import delete_word_key, last_word
from keyboard_app.keys import BACKSPACE, DELETE, ENTER, LEFT, Chord
from keyboard_app.learning.personal_words import PersonalWords
from keyboard_app.learning.store import Store
from keyboard_app.prediction.predictor import Predictor
from keyboard_app.profile.settings import SettingsFile
from keyboard_app.profile.setup import Setup


class Timer:
    def __init__(self, loop, job):
        self.loop, self.job, self.due = loop, job, None

    def start(self, milliseconds):
        self.due = self.loop.now + milliseconds

    def stop(self):
        self.due = None


class Loop:
    def __init__(self):
        self.now, self._timers, self._jobs = 0, [], SimpleQueue()

    def post(self, job):
        self._jobs.put(job)

    def timer(self, job):
        self._timers.append(Timer(self, job))
        return self._timers[-1]

    def run(self, milliseconds=0):
        end = self.now + milliseconds
        while not self._jobs.empty():
            self._jobs.get()()
        while due := [timer for timer in self._timers if timer.due is not None and timer.due <= end]:
            timer = min(due, key=lambda timer: timer.due)
            self.now, timer.due = timer.due, None
            timer.job()
        self.now = end


def start_core(profile, model, *, on_disk=True, **settings):
    SettingsFile(profile).change(**{"several_words": False, **settings})
    store, predictor = Store(profile if on_disk else None), Predictor(model)
    personal = PersonalWords(store, model)
    predictor.use_layers(personal, None)
    return Core(Setup(profile, SettingsFile(profile).load()[0], predictor, store, personal, ""), Loop())


def stored_words(core):
    """In lower case, whether offered or waiting for review."""
    core.words.wait()
    core.loop.run()
    store = core.words.store
    return {word.text.lower() for state in ("known", "review") for word in store.words(state=state, limit=-1)}


def on_disk(profile, *, drafts=True):
    files = (path for path in profile.rglob("*") if path.is_file() and (drafts or path.parent.name != "drafts"))
    return b"".join(path.read_bytes() for path in files).lower()


def each_key(strokes):
    return (key for stroke in strokes for key in ([stroke] if isinstance(stroke, Chord) else stroke))


class Application:
    """Stands in for the desktop worker and the field behind it, which may be slow or unreadable."""

    def __init__(self, core, kind=Kind.SAFE, before="", *, followed=True, **field):
        self.core, self.sent, self.waiting, self.slow = core, [], deque(), False
        self.captures, self.delivering = [], []
        self.others = OtherApplications(core, self, lambda _: False)
        self.editor, self.tell = self.others.editor, self.others.handle
        self.tell(protocol.Ready(protocol.Abilities("simulated")))
        self.others.follow_field(self, followed)
        self.focus(Field(kind, **field), before)

    @property
    def words(self):
        return self.editor.offer.words

    def send(self, strokes):
        self.sent += strokes
        self.receive(strokes)

    def correct(self, strokes, _moves_seen):
        self.send(strokes)

    def deliver(self, strokes):
        self.delivering += strokes

    def read(self, serial):
        text = Text(self.before[-READ_BEFORE:], self.after[:READ_AFTER], bool(self.selection))
        self.tell(Read(serial, text if self.field.kind is Kind.SAFE else None))

    def capture(self, captures):
        self.captures = [str(capture.chord) for capture in captures]

    def listen(self, _argument=None):
        pass

    activate = resume = listen

    def focus(self, field, before="", after=""):
        self.field, self.before, self.selection, self.after = field, before, "", after
        self.tell(Focused(field))
        self.settle()

    def receive(self, strokes):
        self.waiting += each_key(strokes)
        self.work(0 if self.slow else len(self.waiting))

    def work(self, keys):
        for _ in range(min(keys, len(self.waiting))):
            key = self.waiting.popleft()
            if key in (BACKSPACE, DELETE) and self.selection:
                self.selection = ""
            elif key == LEFT:
                self.before, self.after = self.before[:-1], self.before[-1:] + self.after
            elif key == BACKSPACE:
                self.before = self.before[:-1]
            elif key == delete_word_key(terminal=False):
                self.before = self.before.removesuffix(last_word(Buffer(self.before)))
            elif key == DELETE:
                self.after = self.after[1:]
            elif key == ENTER or isinstance(key, str):
                self.before, self.selection = self.before + ("\n" if key == ENTER else key), ""

    def settle(self):
        self.core.loop.run(150)

    def user_types(self, *strokes):
        for key in each_key(strokes):
            self.receive([key])
            self.tell(Heard(key))
            self.settle()

    def click_at(self, start, end=None):
        whole, end = self.before + self.selection + self.after, start if end is None else end
        self.before, self.selection, self.after = whole[:start], whole[start:end], whole[end:]
        self.tell(protocol.Clicked(0, 0))
        self.settle()

    def becomes(self, before, after=""):
        self.before, self.selection, self.after = before, "", after
        self.tell(Changed())
        self.settle()

    def leave(self):
        self.focus(Field(Kind.SAFE, "other", window=99))
        return stored_words(self.core)

    def accept(self, word):
        self.editor.accept(Accept(self.editor.offer, self.words.index(word)))
        self.settle()

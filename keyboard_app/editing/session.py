"""One person typing in one place. Every front end is a thin shell around this."""

from keyboard_app.editing.buffer import Buffer, Edit, smallest_edit
from keyboard_app.editing.events import Accept, CaretAt, Event, Offer, Typed, UndoAccept, Update
from keyboard_app.editing.spacing import after_automatic_space, needs_space_before, space_after
from keyboard_app.language.letters import fold, tidy
from keyboard_app.language.tokenizer import rest_of_word, unfinished_word
from keyboard_app.prediction.predictor import Predictor

_CANDIDATES_IN_MID_WORD = 60


class Session:
    def __init__(self, predictor: Predictor, slots: int = 5) -> None:
        self.predictor = predictor
        self.slots = slots
        self.buffer = Buffer()
        self._automatic_space = False
        self._undo: Edit | None = None
        # What lay after the caret when the current word was begun. It is not that word's tail.
        self._text_ahead: str | None = None

    def handle(self, event: Event) -> Update:
        if isinstance(event, Accept) and not self._is_current(event):
            return Update(self.offer())
        automatic_space, self._automatic_space = self._automatic_space, False
        undo, self._undo = self._undo, None
        edit = None
        match event:
            case CaretAt(buffer):
                self.buffer = buffer
            case Typed(text) if automatic_space:
                edit, self._automatic_space = after_automatic_space(self.buffer, text, self.predictor.language)
            case Typed(text):
                edit = Edit(insert=text)
            case Accept(offer, slot, space):
                edit = self._accept(offer.words[slot], space)
            case UndoAccept():
                edit = undo
        if edit:
            self.buffer = self.buffer.apply(edit)
        if not unfinished_word(self.buffer.before):
            self._text_ahead = self.buffer.after
        elif self._text_ahead != self.buffer.after:
            self._text_ahead = None
        return Update(self.offer(), edit)

    def offer(self) -> Offer:
        before = self.buffer.before
        tail = fold(tidy(self._tail()))
        words = self.predictor.words(before, _CANDIDATES_IN_MID_WORD if tail else self.slots)
        if tail:  # Words that keep the letters after the caret fit best.
            words.sort(key=lambda word: not fold(tidy(word)).endswith(tail))
        return Offer(tuple(words[: self.slots]), self.buffer)

    def _is_current(self, accept: Accept) -> bool:
        return accept.offer.buffer == self.buffer and 0 <= accept.slot < len(accept.offer.words)

    def _tail(self) -> str:
        """The rest of the word that the caret is in."""
        if self.buffer.after == self._text_ahead or not unfinished_word(self.buffer.before):
            return ""
        return rest_of_word(self.buffer.after)

    def _accept(self, word: str, space: bool) -> Edit:
        typed, tail = unfinished_word(self.buffer.before), self._tail()
        before = self.buffer.before.removesuffix(typed)
        lead = " " if not typed and needs_space_before(before) else ""
        ending, stepped_over = space_after(before + lead, self.buffer.after[len(tail) :]) if space else ("", 0)
        edit = smallest_edit(typed, lead + word + ending, len(tail) + stepped_over)
        self._automatic_space = bool(ending)
        self._undo = self.buffer.inverse(edit)
        return edit

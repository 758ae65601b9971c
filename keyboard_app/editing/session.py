"""One person typing in one place. Every front end is a thin shell around this."""

from collections.abc import Callable, Mapping
from enum import Enum, auto

from keyboard_app.editing.buffer import Buffer, Edit, smallest_edit
from keyboard_app.editing.events import Accept, CaretAt, Event, Offer, Revealed, Typed, UndoAccept, Update
from keyboard_app.editing.spacing import after_automatic_space, needs_space_before, space_after
from keyboard_app.language.letters import capitalise, fold, lower, tidy, upper
from keyboard_app.language.tokenizer import rest_of_word, unfinished_word
from keyboard_app.language.vocabulary import UNKNOWN_ID
from keyboard_app.prediction.context import UNSEEN, last_piece
from keyboard_app.prediction.phrases import with_phrase
from keyboard_app.prediction.predictor import Predictor

_CANDIDATES_IN_MID_WORD = 60


class Case(Enum):
    """What the on-screen Shift key asks of the suggestions."""

    NATURAL = auto()
    LOWER = auto()
    CAPITAL = auto()
    UPPER = auto()


class Session:
    def __init__(self, predictor: Predictor, slots: int = 5) -> None:
        self.predictor = predictor
        self.slots = slots
        self.case = Case.NATURAL
        self.skips_passed_words = False
        # Off in a terminal, where a space or a capital changes a command.
        self.automatic = True
        # Off in a field that might be a password's.
        self.in_safe_field = True
        self.offers_phrases = False
        # By short form, in folded case.
        self.snippets: Callable[[], Mapping[str, str]] = dict
        # Hears the text before the caret, as it was and as it is, when the user has added to it.
        self.on_written: Callable[[str, str], None] = lambda _old, _new: None
        self.buffer = Buffer()
        self._private = False
        self._automatic_space = False
        self._undo: Edit | None = None
        # What lay after the caret when the current word was begun. It is not that word's tail.
        self._text_ahead: str | None = None
        # The buffers, since the last real change, whose offers still hold.
        self._same_place = {self.buffer}
        self._shown: tuple[str, ...] = ()
        self._passed: set[str] = set()

    @property
    def private(self) -> bool:
        """Nothing is offered and nothing is kept."""
        return self._private

    @private.setter
    def private(self, private: bool) -> None:
        self._private = private
        self.handle(CaretAt(Buffer(partial=True)))

    @property
    def is_trusted(self) -> bool:
        """Whether what is typed may be learned or spoken."""
        return self.in_safe_field and not self._private

    @property
    def starts_sentence(self) -> bool:
        before = self.buffer.before
        may_start = self.automatic and not self._private and (not before[-1:].strip() or before[-1] in '"“(¿¡')
        return may_start and self.predictor.starts_sentence(self._context())

    def handle(self, event: Event, carry_out: Callable[[Edit], None] | None = None) -> Update:
        """`carry_out` gets any edit before the next words are sought, which may take a moment."""
        if isinstance(event, Accept) and not (self.holds(event.offer) and 0 <= event.slot < len(event.offer.words)):
            return Update(self.offer())
        old, edit = self.buffer.before, None
        typed = unfinished_word(old)
        if isinstance(event, Revealed):
            self.buffer = event.buffer
        else:
            edit = self._change(event)
        if self._private:
            self.buffer = Buffer(partial=True)
        word = unfinished_word(self.buffer.before)
        if not (isinstance(event, Revealed) and word == typed):
            self._same_place = set()
            goes_on = self.skips_passed_words and isinstance(event, Typed) and word == typed + event.text
            self._passed = self._passed | set(map(str.casefold, self._shown)) if goes_on else set()
        self._same_place.add(self.buffer)
        if not word:
            self._text_ahead = self.buffer.after
        elif self._text_ahead != self.buffer.after:
            self._text_ahead = None
        if edit and carry_out:
            carry_out(edit)
        if edit and not isinstance(event, UndoAccept):
            self.on_written(old, old[: len(old) - edit.delete] + edit.insert)
        return Update(self.offer(), edit)

    def offer(self) -> Offer:
        if self._private:
            self._shown = ()
            return Offer((), self.buffer)
        tail = fold(tidy(self._tail()))
        count = (_CANDIDATES_IN_MID_WORD if tail else self.slots) + len(self._passed)
        words = self.predictor.words(self._context(), count, new_words=self.in_safe_field)
        if self._passed:
            words = [word for word in words if word.casefold() not in self._passed]
        if tail:  # Words that keep the letters after the caret fit best.
            words.sort(key=lambda word: not fold(tidy(word)).endswith(tail))
            words = list(dict.fromkeys(self.corrections() + words))
        elif self.offers_phrases and self.automatic:
            words = with_phrase(self.predictor, self._context(), words, self.slots)
        snippet = self._snippet()
        self._shown = (*snippet[1:], *self._in_case(words))[: self.slots]
        return Offer(self._shown, self.buffer)

    def corrections(self) -> list[str]:
        """For the whole word that the caret is in or after, if it is neither the model's nor the user's."""
        word = unfinished_word(self.buffer.before) + (tail := self._tail())
        if self._private or not word or self.predictor.model.vocabulary.id_of(word) != UNKNOWN_ID:
            return []
        words = self.predictor.words(self._context() + tail, self.slots, new_words=self.in_safe_field)
        return [] if word.casefold() in map(str.casefold, words) else words

    def holds(self, offer: Offer) -> bool:
        """Whether a word of this offer could still be accepted."""
        return offer.buffer in self._same_place

    def next_letters(self) -> dict[str, float]:
        return {} if self._private else self.predictor.next_letters(self._context())

    def _change(self, event: Event) -> Edit | None:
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
                edit = self._accept(offer.words[slot], space and self.automatic)
            case UndoAccept():
                edit = undo
        if edit:
            self.buffer = self.buffer.apply(edit)
        return edit

    def _context(self) -> str:
        before = self.buffer.before
        if not self.automatic:  # A command has no sentences.
            return UNSEEN + before.rpartition("\n")[2].translate({ord(end): "," for end in ".!?"})
        return UNSEEN + before if self.buffer.partial else before

    def _in_case(self, words: list[str]) -> list[str]:
        change = {Case.LOWER: lower, Case.CAPITAL: capitalise, Case.UPPER: upper}.get(self.case)
        if change is None and not self.automatic and not any(map(str.isupper, unfinished_word(self.buffer.before))):
            change = lower
        return [change(word, self.predictor.language) for word in words] if change else words

    def _snippet(self) -> tuple[str, ...]:
        """The short form that ends at the caret and its text, or nothing."""
        snippets, before = self.snippets(), self.buffer.before
        forms = (last_piece(before), unfinished_word(before)) if snippets else ()
        return next(((form, snippets[form.casefold()]) for form in forms if form.casefold() in snippets), ())

    def _tail(self) -> str:
        """The rest of the word that the caret is in."""
        if self.buffer.after == self._text_ahead or not unfinished_word(self.buffer.before):
            return ""
        return rest_of_word(self.buffer.after)

    def _accept(self, word: str, space: bool) -> Edit:
        typed, tail = unfinished_word(self.buffer.before), self._tail()
        if (snippet := self._snippet()) and word == snippet[1]:
            typed, tail, space = snippet[0], "", space and not word[-1:].isspace()
        before = self.buffer.before.removesuffix(typed)
        lead = " " if self.automatic and not typed and needs_space_before(before) else ""
        ending, stepped_over = space_after(before + lead, self.buffer.after[len(tail) :]) if space else ("", 0)
        edit = smallest_edit(typed, lead + word + ending, len(tail) + stepped_over)
        self._automatic_space = bool(ending)
        self._undo = self.buffer.inverse(edit)
        return edit

"""The typing rules for one place: events in, edits and candidates out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from keyboard_app.editing.added_words import with_added_words
from keyboard_app.editing.buffer import Buffer, Edit, smallest_edit
from keyboard_app.editing.candidates import Around, Candidate, CandidateKind, Offer
from keyboard_app.editing.events import Accept, CaretAt, Event, Revealed, Typed, UndoAccept, Update
from keyboard_app.editing.spacing import after_automatic_space, needs_space_before, space_after
from keyboard_app.language.letters import capitalise, fold, lower, tidy, upper
from keyboard_app.language.tokenizer import rest_of_word, unfinished_word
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


@dataclass(frozen=True)
class Options:
    predictor: Predictor
    slots: int = 5
    case: Case = Case.NATURAL
    skips_passed_words: bool = False
    offers_phrases: bool = False
    # By short form, in folded case.
    snippets: Callable[[], Mapping[str, str]] = dict
    # Off in a terminal, where a space or a capital changes a command.
    automatic: bool = True
    # Words that only this text has. Off where one might be a password.
    offers_new_words: bool = True
    # Nothing is offered and nothing is kept.
    private: bool = False


class Session:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.buffer = Buffer(partial=options.private)
        self._automatic_space = False
        self._undo: Edit | None = None
        # What lay after the caret when the current word was begun. It is not that word's tail.
        self._text_ahead: str | None = None
        # The buffers, since the last real change, whose offers still hold.
        self._same_place = {self.buffer}
        self._shown: tuple[str, ...] = ()
        self._passed: set[str] = set()

    def use(self, options: Options) -> None:
        was_private, self.options = self.options.private, options
        if options.private != was_private:
            self.handle(CaretAt(Buffer(partial=True)))

    @property
    def starts_sentence(self) -> bool:
        before, options = self.buffer.before, self.options
        may_start = options.automatic and not options.private and (not before[-1:].strip() or before[-1] in '"“(¿¡')
        return may_start and options.predictor.starts_sentence(self._context())

    def handle(self, event: Event, carry_out: Callable[[Edit], None] | None = None) -> Update:
        """`carry_out` gets any edit before the next words are sought, which may take a moment."""
        if isinstance(event, Accept) and not (self.holds(event.offer) and event.candidate):
            return Update(self.offer())
        edit, typed = None, unfinished_word(self.buffer.before)
        if isinstance(event, Revealed):
            tail = self._tail()
            self.buffer = event.buffer
            is_same_place = (unfinished_word(self.buffer.before), self._tail()) == (typed, tail)
        else:
            edit, is_same_place = self._change(event), False
        if self.options.private:
            self.buffer = Buffer(partial=True)
        word = unfinished_word(self.buffer.before)
        if not is_same_place:
            self._same_place = set()
            goes_on = self.options.skips_passed_words and isinstance(event, Typed) and word == typed + event.text
            self._passed = self._passed | set(map(str.casefold, self._shown)) if goes_on else set()
        self._same_place.add(self.buffer)
        if not word:
            self._text_ahead = self.buffer.after
        elif self._text_ahead != self.buffer.after:
            self._text_ahead = None
        if edit and carry_out:
            carry_out(edit)
        return Update(self.offer(), edit)

    def offer(self) -> Offer:
        candidates = [] if self.options.private else [*self._snippets(), *self._predictions()]
        offer = Offer(tuple(candidates[: self.options.slots]), self.buffer)
        self._shown = offer.words
        return offer

    def corrections(self) -> list[str]:
        """For the whole word that the caret is in or after, if it is neither the model's nor the user's."""
        word = unfinished_word(self.buffer.before) + (tail := self._tail())
        if not word or self.options.predictor.knows(word):
            return []
        words = self._words(self._context() + tail, self.options.slots)
        return [] if word.casefold() in map(str.casefold, words) else words

    def holds(self, offer: Offer) -> bool:
        """Whether a candidate of this offer could still be accepted."""
        return offer.buffer in self._same_place

    def next_letters(self) -> dict[str, float]:
        return {} if self.options.private else self.options.predictor.next_letters(self._context())

    def _predictions(self) -> list[Candidate]:
        options, typed, tail = self.options, unfinished_word(self.buffer.before), self._tail()
        words = self._words(self._context(), (_CANDIDATES_IN_MID_WORD if tail else options.slots) + len(self._passed))
        words = [word for word in words if word.casefold() not in self._passed]
        if tail:  # Words that keep the letters after the caret fit best.
            ending = fold(tidy(tail))
            words.sort(key=lambda word: not fold(tidy(word)).endswith(ending))
            words = list(dict.fromkeys(self.corrections() + words))
        elif options.offers_phrases and options.automatic:
            words = with_phrase(options.predictor, self._context(), words, options.slots)
        letters, replaces = fold(tidy(typed)), Around(len(typed), len(tail))
        found = [Candidate(word, _kind_of(word, letters), replaces) for word in self._in_case(words[: options.slots])]
        return with_added_words(options.predictor, self.buffer, found, options.slots)

    def _words(self, context: str, count: int) -> list[str]:
        return self.options.predictor.words(context, count, new_words=self.options.offers_new_words)

    def _snippets(self) -> list[Candidate]:
        """The one whose short form ends at the caret, if any."""
        snippets, before = self.options.snippets(), self.buffer.before
        for form in (last_piece(before), unfinished_word(before)) if snippets else ():
            if text := snippets.get(form.casefold()):
                return [Candidate(text, CandidateKind.SNIPPET, Around(len(form)))]
        return []

    def _change(self, event: Event) -> Edit | None:
        automatic_space, self._automatic_space = self._automatic_space, False
        undo, self._undo = self._undo, None
        edit = None
        match event:
            case CaretAt(buffer):
                self.buffer = buffer
            case Typed(text) if automatic_space:
                edit, self._automatic_space = after_automatic_space(self.buffer, text, self.options.predictor.language)
            case Typed(text):
                edit = Edit(insert=text)
            case Accept(offer, slot, space):
                edit = self._accept(offer.candidates[slot], space and self.options.automatic)
            case UndoAccept():
                edit = undo
        if edit:
            self.buffer = self.buffer.apply(edit)
        return edit

    def _context(self) -> str:
        before = self.buffer.before
        if not self.options.automatic:  # A command has no sentences.
            return UNSEEN + before.rpartition("\n")[2].translate({ord(end): "," for end in ".!?"})
        return UNSEEN + before if self.buffer.partial else before

    def _in_case(self, words: list[str]) -> list[str]:
        change = {Case.LOWER: lower, Case.CAPITAL: capitalise, Case.UPPER: upper}.get(self.options.case)
        if not (change or self.options.automatic or any(map(str.isupper, unfinished_word(self.buffer.before)))):
            change = lower
        return [change(word, self.options.predictor.language) for word in words] if change else words

    def _tail(self) -> str:
        """The rest of the word that the caret is in."""
        if self.buffer.after == self._text_ahead or not unfinished_word(self.buffer.before):
            return ""
        return rest_of_word(self.buffer.after)

    def _accept(self, candidate: Candidate, space: bool) -> Edit:
        start, tail = len(self.buffer.before) - candidate.replaces.before, candidate.replaces.after
        before, typed = self.buffer.before[:start], self.buffer.before[start:]
        lead = " " if self.options.automatic and not typed and needs_space_before(before) else ""
        wants_space = space and not candidate.text[-1:].isspace()
        ending, stepped_over = space_after(before + lead, self.buffer.after[tail:]) if wants_space else ("", 0)
        edit = smallest_edit(typed, lead + candidate.text + ending, tail + stepped_over)
        self._automatic_space = bool(ending)
        self._undo = self.buffer.inverse(edit)
        return edit


def _kind_of(text: str, letters: str) -> CandidateKind:
    if " " in text:
        return CandidateKind.PHRASE
    return CandidateKind.WORD if fold(tidy(text)).startswith(letters) else CandidateKind.CORRECTION

"""The typing rules for one place: events in, edits and candidates out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from keyboard_app.editing.added_words import with_added_words
from keyboard_app.editing.automatic import Automatic
from keyboard_app.editing.buffer import Buffer, Edit, smallest_edit
from keyboard_app.editing.candidates import Around, Candidate, CandidateKind, Offer
from keyboard_app.editing.events import Accept, CaretAt, Erased, Event, Revealed, Said, Typed, UndoAccept, Update
from keyboard_app.editing.snippets import in_capitals, short_form, with_capital
from keyboard_app.editing.word_facts import WordFacts
from keyboard_app.language.letters import capitalise, fold, lower, tidy, upper
from keyboard_app.language.marks import APOSTROPHES, closes_quote
from keyboard_app.language.sentence_starts import letter_starts_sentence, starts_sentence
from keyboard_app.language.tokenizer import rest_of_word, unfinished_word
from keyboard_app.prediction.context import UNSEEN
from keyboard_app.prediction.phrases import with_phrase
from keyboard_app.prediction.predictor import Predictor

_CANDIDATES_IN_MID_WORD = 60
# For words that drop out, as when two differ only in letter case and Shift is on.
_SPARE_CANDIDATES = 3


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
    # Off in a terminal or a password field, where a space or a capital changes the meaning.
    automatic: bool = True
    # Words that only this text has. Off where one might be a password.
    offers_new_words: bool = True
    # Nothing is offered and nothing is kept.
    private: bool = False


class Session:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.buffer = Buffer(partial=options.private)
        self._automatic = Automatic()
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
            self.forget_earlier_text()
            self.handle(CaretAt(Buffer(partial=True)))

    def forget_earlier_text(self) -> None:
        """Before a move to another text, or after a line that may have been a password."""
        self._automatic = Automatic()

    @property
    def starts_sentence(self) -> bool:
        """Whether a letter typed now would."""
        options, context = self.options, self._context() + " " * self._automatic.awaits_space
        return options.automatic and not options.private and letter_starts_sentence(context, self._language)

    @property
    def is_provisional(self) -> bool:
        """Whether the next key, or Backspace, may revise a space or a capital that Foretype has added."""
        return self._automatic.has_additions

    def handle(self, event: Event, carry_out: Callable[[Edit], None] | None = None) -> Update:
        """`carry_out` gets any edit before the next words are sought, which may take a moment."""
        if isinstance(event, Accept) and not (self.holds(event.offer) and event.candidate):
            return Update(self.offer())
        edit, typed = None, unfinished_word(self.buffer.before)
        if isinstance(event, Revealed):
            tail = self._tail()
            self.buffer = event.buffer
            self._automatic.reveal(event.buffer)
            is_same_place = (unfinished_word(self.buffer.before), self._tail()) == (typed, tail)
        else:
            edit, is_same_place = self._change(event), False
        if self.options.private:
            self.buffer = Buffer(partial=True)
            self._automatic.forget()
        else:
            self._automatic.remember(self.buffer.after)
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

    @property
    def _language(self) -> str:
        return self.options.predictor.language

    @property
    def _facts(self) -> WordFacts:
        return WordFacts(self.options.predictor)

    def _predictions(self) -> list[Candidate]:
        options, typed, tail = self.options, unfinished_word(self.buffer.before), self._tail()
        spare = len(self._passed) + _SPARE_CANDIDATES * (options.case is not Case.NATURAL or not options.automatic)
        words = self._words(self._context(), (_CANDIDATES_IN_MID_WORD if tail else options.slots) + spare)
        words = [word for word in words if word.casefold() not in self._passed]
        if tail:  # Words that keep the letters after the caret fit best.
            ending = fold(tidy(tail))
            words.sort(key=lambda word: not fold(tidy(word)).endswith(ending))
            words = list(dict.fromkeys(self.corrections() + words))
        elif options.offers_phrases and options.automatic:
            words = with_phrase(options.predictor, self._context(), words, options.slots)
        letters, replaces = fold(tidy(typed)), Around(len(typed), len(tail))
        found = [Candidate(word, _kind_of(word, letters), replaces) for word in self._in_case(words)[: options.slots]]
        if typed.endswith(tuple(APOSTROPHES)) and not tail:
            found = self._after_apostrophe(typed, found)
        return with_added_words(options.predictor, self.buffer, found, options.slots)

    def _after_apostrophe(self, typed: str, found: list[Candidate]) -> list[Candidate]:
        """It may be inside a word, or it may end one, and no candidate may take it away."""
        start = _between_apostrophes(typed)[:-1]
        longer = [each for each in found if _between_apostrophes(each.text)[:-1][: len(start)] == start]
        conventions = self._facts.conventions
        is_closing = closes_quote(self.buffer.before[:-1], typed[-1], conventions)
        if longer and not is_closing and not conventions.after_apostrophe:
            return longer
        following = self._in_case(self._words(f"{self._context()} ", self.options.slots))
        next_words = [Candidate(word, CandidateKind.WORD, Around()) for word in following]
        return [*next_words[: int(is_closing)], *longer, *next_words[int(is_closing) :]]

    def _words(self, context: str, count: int) -> list[str]:
        return self.options.predictor.words(context, count, new_words=self.options.offers_new_words)

    def _snippets(self) -> list[Candidate]:
        """The one whose short form ends at the caret, if any."""
        if not (snippets := self.options.snippets()):
            return []
        before = self.buffer.before
        if not (form := short_form(self._automatic.last_keys, snippets)):
            return []
        length = self._automatic.length_of_last(len(form))
        text = self._in_case_for(snippets[form.casefold()], before[len(before) - length :].strip(), length)
        return [Candidate(text, CandidateKind.SNIPPET, Around(length))]

    def _in_case_for(self, text: str, typed: str, length: int) -> str:
        """A stored text, in the case that a word would have if `typed` were its first letters."""
        case, context = self.options.case, self._context()
        if not self.options.automatic or case is Case.LOWER:
            return text
        if case is Case.UPPER or (typed.isupper() and sum(map(str.isalpha, typed)) > 1):
            return in_capitals(text, self._language)
        opens = not typed[:1].isalpha() and starts_sentence(context[: len(context) - length], self._language)
        has_capital = case is Case.CAPITAL or any(map(str.isupper, typed))
        return with_capital(text, self._language) if opens or has_capital else text

    def _change(self, event: Event) -> Edit | None:
        undo, self._undo = self._undo, None
        edit = None
        match event:
            case CaretAt(buffer):
                self.buffer = buffer
            case Typed(text, small):
                edit = self._automatic.type(text, small, self._facts)
            case Erased():
                edit = self._automatic.erase(self.buffer.after, self._facts)
            case Accept(offer, slot, space):
                edit = self._accept(offer.candidates[slot], space)
            case Said(text):
                edit = self._accept(Candidate(self._in_case_for(text, "", 0), CandidateKind.PHRASE, Around()), True)
            case UndoAccept():
                edit = undo
        if edit:
            self.buffer = self.buffer.apply(edit)
        if isinstance(event, CaretAt | UndoAccept) or not self.options.automatic:
            self._automatic.move_to(self.buffer)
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
        return list(dict.fromkeys(change(word, self._language) for word in words)) if change else words

    def _tail(self) -> str:
        """The rest of the word that the caret is in."""
        if self.buffer.after == self._text_ahead or not unfinished_word(self.buffer.before):
            return ""
        return rest_of_word(self.buffer.after)

    def _accept(self, candidate: Candidate, space: bool) -> Edit:
        before, (length, tail) = self.buffer.before, candidate.replaces
        if self.options.automatic:
            own_case = self.options.case is not Case.NATURAL
            edit = self._automatic.pick(candidate, self.buffer.after, self._facts, spaced=space, own_case=own_case)
        else:
            edit = smallest_edit(before[len(before) - length :], candidate.text, tail)
        self._undo = None if self.options.private else self.buffer.inverse(edit)
        return edit


def _between_apostrophes(word: str) -> list[str]:
    return [fold(part) for part in tidy(word).split("'")]


def _kind_of(text: str, letters: str) -> CandidateKind:
    if " " in text:
        return CandidateKind.PHRASE
    return CandidateKind.WORD if fold(tidy(text)).startswith(letters) else CandidateKind.CORRECTION

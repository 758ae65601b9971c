"""Write like me: reads a person's own documents, and shows what keeping them would bring."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from keyboard_app.documents.document import listed
from keyboard_app.documents.reading import authors_of
from keyboard_app.errors import ForetypeError
from keyboard_app.language.model_file import Model
from keyboard_app.language.tokenizer import MARKS
from keyboard_app.language.vocabulary import UNKNOWN_ID
from keyboard_app.learning.counted_text import CountedText
from keyboard_app.learning.personal_words import PersonalWords
from keyboard_app.learning.sample_files import Listed, OwnWriting, files_in, source_name
from keyboard_app.learning.store import Store, Word
from keyboard_app.prediction.predictor import Predictor
from keyboard_app.prediction.simulation import simulate
from keyboard_app.prediction.spelling.typos import Typos
from keyboard_app.translation import tr, tr_count

# In characters. The trial learns from the end of the text and types its last tenth, which bounds its time.
_TRIAL = 500_000
_MOST_HELD_BACK = 10_000
_LEAST_HELD_BACK = 500
_READING_SHARE = 0.6
_BLOCK = 200_000


@dataclass(frozen=True)
class Study:
    words: int
    # Those that neither the model nor the store has, the commonest first.
    new_words: list[Word]
    # Percent of keystrokes saved on a part held back: by the model alone, and after learning the rest.
    saved_before: float | None
    saved_after: float | None
    skipped: list[str]
    _counted_texts: dict[str, CountedText] = field(repr=False)
    _typos: Typos = field(repr=False)
    _store: Store = field(repr=False)

    def summary(self) -> str:
        read = tr_count(
            "Read {count:,} words, with {new:,} new to Foretype.",
            "Read {count:,} words, with {new:,} new to Foretype.",
            self.words,
            new=len(self.new_words),
        )
        if self.saved_before is None:
            return read
        saved = tr(
            "Keystrokes saved on a part held back: {before:.1f}% before, {after:.1f}% after.",
            before=self.saved_before,
            after=self.saved_after,
        )
        return f"{read}\n{saved}"

    def keep(self, leave_out: Collection[str] = ()) -> None:
        self._store.learn_sources(self._counted_texts, self._typos.needs_review, leave_out)


def authors(
    paths: Iterable[Path], progress: Callable[[float], object] = lambda _: None, language: str = ""
) -> list[tuple[str, int]]:
    """Who wrote the mail and chat messages, and how many each."""
    found: Counter[str] = Counter()
    files = files_in(paths, [])
    advance = _by_bytes(files, progress, 1)
    for file in files:
        found.update(authors_of(file, advance, language))
    return [(Listed(name), count) for name, count in found.most_common()]


def study(
    paths: Iterable[Path],
    names: Collection[str] | None,
    model: Model,
    store: Store,
    progress: Callable[[float], object],
) -> Study:
    """Stores nothing. `names` are the authors who are the user, or None if there should be only one."""
    skipped: list[str] = []
    files, writing = files_in(paths, skipped), OwnWriting(names, skipped, model.vocabulary)
    advance = _by_bytes(files, progress, _READING_SHARE)
    counted_texts: dict[str, CountedText] = {}
    ending, verbatim = "", store.verbatim_finder()
    for file in files:
        for block in _blocks(writing.of(file, advance)):
            if names is None and len(writing.authors) > 1:
                everyone = listed(name for name, _ in authors(files, language=model.vocabulary.language))
                raise ForetypeError(
                    tr("These messages have several authors, so choose yours with --author: {names}.", names=everyone)
                )
            counted_texts.setdefault(source_name(file), CountedText(verbatim=verbatim)).add(block)
            ending = (ending + block)[-_TRIAL:]
    words, new_words = _tally(counted_texts.values(), model, store)
    if not words:
        raise ForetypeError(skipped[0] if skipped else tr("There are no words to learn in what was chosen."))
    saved = _trial(ending, model, progress)
    progress(1.0)
    return Study(words, new_words, *saved, skipped, counted_texts, Typos(model), store)


def _by_bytes(files: list[Path], progress: Callable[[float], object], share: float) -> Callable[[int], None]:
    """Turns counts of the bytes read into progress from 0 to `share`."""
    size, done = sum(file.stat().st_size for file in files if os.path.isfile(file)), 0

    def advance(count: int) -> None:
        nonlocal done
        done += count
        progress(share * min(done / max(size, 1), 1))

    return advance


def _blocks(texts: Iterable[str]) -> Iterator[str]:
    block: list[str] = []
    size = 0
    for text in filter(None, texts):
        block.append(text if text.endswith("\n") else text + "\n")
        size += len(text)
        if size >= _BLOCK:
            yield "".join(block)
            block, size = [], 0
    if block:
        yield "".join(block)


def _tally(counted_texts: Iterable[CountedText], model: Model, store: Store) -> tuple[int, list[Word]]:
    counts: Counter[str] = Counter()
    forms: dict[str, str] = {}
    for counted in counted_texts:
        for word, use in counted.uses().items():
            if word not in MARKS:
                counts[word] += use.count
                forms.setdefault(word, use.form if use.capital >= use.small else word)
    stored = {word for (word,) in store.database.read("SELECT word FROM words")}
    new_words = [
        Word(forms[word], count)
        for word, count in counts.most_common()
        if len(word) > 1 and word not in stored and model.vocabulary.id_of(word) == UNKNOWN_ID
    ]
    return counts.total(), new_words


def _trial(text: str, model: Model, progress: Callable[[float], object]) -> tuple[float | None, float | None]:
    held = min(len(text) // 10, _MOST_HELD_BACK)
    if held < _LEAST_HELD_BACK:
        return None, None
    cut = text.find(" ", len(text) - held) + 1 or len(text) - held
    lines = text[cut:].splitlines()
    predictor = Predictor(model)
    before = simulate(predictor, lines).percent_saved
    progress((1 + 2 * _READING_SHARE) / 3)
    with closing(Store(None)) as scratch:
        personal = PersonalWords(scratch, model)
        personal.learn(text[:cut])
        progress((2 + _READING_SHARE) / 3)
        predictor.use_layers(personal, None)
        return before, simulate(predictor, lines).percent_saved

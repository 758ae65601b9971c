"""People repeat themselves: raises the words and phrases that the text has used already."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.letters import fold
from keyboard_app.language.tokenizer import INVITE_CAPITAL
from keyboard_app.language.vocabulary import LINE_ID, UNKNOWN_ID
from keyboard_app.prediction.context import Context

# Tuned for keystrokes saved. See "Ranking" in docs/architecture.md.
_BOOST = 0.25
_RARITY_POWER = -0.6
_WORD_SHARE = 0.2
_NEW_WORD_SHARE = 0.15
_PAIR_SHARE = 0.15
_TRIPLE_SHARE = 0.8
# A short text is weak evidence, so it counts as this many tokens longer.
_PADDING = 60.0

_SHORTEST_NEW_WORD = 3

# Words that the model lacks: folded -> (form, score).
NewWords = dict[str, tuple[str, float]]


@dataclass(slots=True)
class Usage:
    """How the text has used a word that the model lacks."""

    form: str
    first_place: int
    count: int = 0
    mid_sentence_capital: bool = False
    # On more than one line. Until then the word may be a secret, so it is offered only once it is begun.
    on_two_occasions: bool = False


def new_word_usage(context: Context) -> dict[str, Usage]:
    """By folded spelling."""
    ids, written = context.ids, context.written
    usages: dict[str, Usage] = {}
    place = 0
    for _ in range(ids.count(UNKNOWN_ID) - 1):  # The first stands for what cannot be seen.
        place = ids.index(UNKNOWN_ID, place + 1)
        word = written[place]
        # Letters mixed with digits may be a code or a password.
        if word[0].isalpha() and len(word) >= _SHORTEST_NEW_WORD and not any(map(str.isdigit, word)):
            usage = usages.setdefault(fold(word), Usage(word, place))
            usage.form = word
            usage.count += 1
            is_in_sentence = place > 1 and written[place - 1] not in INVITE_CAPITAL
            usage.mid_sentence_capital |= is_in_sentence and word[0].isupper()
            usage.on_two_occasions = usage.on_two_occasions or LINE_ID in ids[usage.first_place : place]
    return usages


def raise_repeats(
    scores: NDArray[np.float32],
    factor: float,
    unigrams: NDArray[np.float32],
    context: Context,
    usages: dict[str, Usage],
) -> NewWords:
    """Change `scores` in place, and score the words of `usages`."""
    ids = context.ids
    used = np.array(ids)
    length = len(ids) + _PADDING
    # The surer the table is, the smaller `factor`, and the less probability repeats may add.
    unit = factor**-0.5

    # A rare word's use says more than a common one's. Multiplying keeps it where the grammar wants it.
    boost = unigrams.take(used)
    boost **= _RARITY_POWER
    boost *= _BOOST * length**_RARITY_POWER
    boost += 1
    boost *= scores.take(used)
    scores[used] = boost
    np.add.at(scores, used, np.float32(_WORD_SHARE * unit / length))

    if ids[-1] != UNKNOWN_ID and ids.index(ids[-1]) < len(ids) - 1:
        earlier = (used[:-1] == ids[-1]).nonzero()[0].tolist()
        each = unit / (len(earlier) + 1)
        for place in earlier:
            scores[ids[place + 1]] += each * (_PAIR_SHARE + _TRIPLE_SHARE * (ids[place - 1] == ids[-2]))

    return {key: (usage.form, usage.count * _NEW_WORD_SHARE * unit / length) for key, usage in usages.items()}

"""People repeat themselves: raises the words and phrases that the text has used already."""

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.letters import fold
from keyboard_app.language.vocabulary import UNKNOWN_ID
from keyboard_app.prediction.context import Context

# Tuned for keystrokes saved. See "Ranking" in docs/architecture.md.
_BOOST = 0.25
_RARITY_POWER = -0.6
_WORD_SHARE = 0.2
_NEW_WORD_SHARE = 0.15
_PAIR_SHARE = 0.15
_TRIPLE_SHARE = 0.8
# A short text is weak evidence, so it counts as this many tokens longer.
_PADDING = 60

NewWords = dict[str, tuple[str, float]]


def raise_repeats(
    scores: NDArray[np.float32], factor: float, unigrams: NDArray[np.float32], context: Context
) -> NewWords:
    """Change `scores` in place, and score the text's words that the model lacks: folded -> (form, score)."""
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

    new: NewWords = {}
    if ids.count(UNKNOWN_ID) > 1:
        for place in (used == UNKNOWN_ID).nonzero()[0].tolist():
            word = context.written[place]
            # Letters mixed with digits may be a code or a password.
            if word[0].isalpha() and len(word) > 2 and not any(map(str.isdigit, word)):
                key = fold(word)
                new[key] = word, _NEW_WORD_SHARE * unit / length + new.get(key, ("", 0.0))[1]
    return new

"""French "l'eau" is one word to the model. This completes the elisions that it has not seen."""

import re

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.letters import fold, tidy
from keyboard_app.language.model_file import Model

ELIDING_LANGUAGES = ("fr", "it", "ca")
_ELISION = re.compile(r"(\w{1,6}')([aeiouyhàâéèêîïòôœæ][^']*)", re.IGNORECASE)
_MOST_WORDS = 9


def after_elision(
    typed: str, model: Model, matched: NDArray[np.float32], first: int, scores: NDArray[np.float32]
) -> list[tuple[str, float]]:
    """Forms and scores, to rank among `matched`: the scores of the known words from the id `first`.

    `scores` is every word's, and is zero for one that must not be offered.
    """
    match = _ELISION.fullmatch(tidy(typed))
    if not match:
        return []
    forms = model.vocabulary.forms
    start, stop = model.vocabulary.starting_with(fold(match[2]))
    known = {form.lower() for form in forms[first : first + len(matched)]}
    likeliest = np.argsort(-model.table.unigrams[start:stop], kind="stable")[: 3 * _MOST_WORDS] + start
    joined = [(match[1].lower() + forms[word], word) for word in likeliest.tolist() if scores[word]]
    unseen = [(form, word) for form, word in joined if form.count("'") == 1 and form.lower() not in known]
    # Below every known word that has the apostrophe, since the matcher has raised those far.
    scale = float(matched.max(initial=1e-12)) * 1e-3
    return [(form, scale * model.table.unigrams.item(word)) for form, word in unseen[:_MOST_WORDS]]

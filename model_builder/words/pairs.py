"""Finds where the word before changes how a word is written: "United States", "in May"."""

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.letters import lower
from keyboard_app.language.vocabulary import FIRST_WORD_ID, Vocabulary, pair_key
from model_builder.parallel import on_threads
from model_builder.text.corpus import Block, Corpus, inside_sentence

_LEAST_SHARE = 0.005  # Of a word's uses: rarer second forms are not followed up.
_FEWEST_USES = 2
_PAIRS_PER_MB = 1200


def find_pair_forms(corpus: Corpus, vocabulary: Vocabulary, ids: NDArray[np.uint32], size_mb: float) -> dict[int, str]:
    second = _second_forms(corpus, vocabulary, ids)
    # Each form's vote: 1 for the word's second form, 0 for any other, -1 if the word has none.
    has_second = np.zeros(len(vocabulary), bool)
    has_second[list(second)] = True
    votes = has_second[ids].astype(np.int8) - 1
    votes[list(second.values())] = 1

    def pairs_voting(block: Block, vote: int) -> NDArray[np.int64]:
        tokens = corpus.spool.get(block.tokens)
        places = np.flatnonzero((votes[tokens[1:]] == vote) & inside_sentence(tokens))
        keys: NDArray[np.int64] = pair_key(ids[tokens[places]].astype(np.int64), ids[tokens[places + 1]])
        return keys

    found = np.concatenate(list(on_threads(lambda block: pairs_voting(block, 1), corpus.blocks)))
    keys, uses = np.unique(found, return_counts=True)
    keys = keys[uses >= _FEWEST_USES]
    if not len(keys):
        return {}

    def lead_in(block: Block) -> NDArray[np.float64]:
        lead = np.zeros(len(keys))
        for vote, sign in ((1, 1), (0, -1)):
            pairs, counts = np.unique(pairs_voting(block, vote), return_counts=True)
            places = np.searchsorted(keys, pairs).clip(max=len(keys) - 1)
            known = keys[places] == pairs
            lead[places[known]] += sign * counts[known]
        return lead * corpus.weights[block.source]

    lead = np.zeros(len(keys))
    for block_lead in on_threads(lead_in, corpus.blocks):
        lead += block_lead
    best = np.argsort(-lead, kind="stable")[: int(size_mb * _PAIRS_PER_MB)]
    chosen = np.sort(keys[best[lead[best] > 0]]).tolist()
    return {key: corpus.forms[second[key & 0xFFFF_FFFF]] for key in chosen}


def _second_forms(corpus: Corpus, vocabulary: Vocabulary, ids: NDArray[np.uint32]) -> dict[int, int]:
    """Word id -> the index in `corpus.forms` of its commonest form after the usual one."""
    inside = corpus.weighted_inside
    total = np.bincount(ids, inside)
    common = (ids >= FIRST_WORD_ID) & (inside > _LEAST_SHARE * total[ids]) & (corpus.uses >= _FEWEST_USES)
    language = vocabulary.language
    second = {}
    for _, form, number in sorted((inside[n], corpus.forms[n], n) for n in np.flatnonzero(common).tolist()):
        usual = vocabulary.forms[ids[number]]
        is_english_i = language == "en" and usual.partition("'")[0] == "I"
        if form != usual and lower(form, language) == lower(usual, language) and not is_english_i:
            second[int(ids[number])] = number
    return second

"""Pieces the learned text together again, as far as the sequences allow.

Each sequence has the place of its last use, by the store's clock. So the text is read backwards, from place to place.
"""

from collections import deque
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from keyboard_app.learning.contents import COUNT, FIRST, SECOND, USED, WORD
from keyboard_app.learning.counts import each_row

# Stands for two or more tokens of which nothing is left. A new text may have begun among them.
HOLE = 0
# In tokens. A longer one parts two passages.
_LONGEST_HOLE = 12
# In tokens. Repeated sequences may run in a circle.
_LONGEST_REPEAT = 100


def passages(sequences: NDArray[np.uint32], line: int) -> Iterator[list[int]]:
    """The ids of each stretch of text that was learned in one piece. `line` is the id of the mark before each line."""
    tokens: deque[int] = deque()
    start = 0  # The place of the first of them.
    # A repeated sequence has left a hole at each use but its last. This has its first token, by the other two.
    repeated: dict[tuple[int, int], int] = {}

    def fill_back_to(place: int) -> None:
        nonlocal start
        stop = max(place, start - _LONGEST_REPEAT)
        while start > stop and len(tokens) > 1 and tokens[0] != line and (tokens[0], tokens[1]) in repeated:
            tokens.appendleft(repeated[tokens[0], tokens[1]])
            start -= 1

    for first, second, word, count, used in each_row(_longest_at_each_place(sequences)):
        if tokens:
            fill_back_to(used + 1)
            missing = start - used - 1
            # Had this line followed another, the sequence that begins it would have said so.
            begins_here = tokens[0] == line and used < start
            # An import lays two texts over the same places.
            is_other_text = used >= start and tokens[used - start] != word
            if begins_here or is_other_text or missing > _LONGEST_HOLE:
                yield list(tokens)
                tokens.clear()
            elif missing > 1:
                tokens.appendleft(HOLE)
        for place, token in ((used, word), (used - 1, second), (used - 2, first)):
            if token and (place < start or not tokens):
                tokens.appendleft(token)
                start = place
        if first and count > 1:
            repeated[second, word] = first
    fill_back_to(place=1)
    yield list(tokens) if not tokens or tokens[0] == line else [HOLE, *tokens]


def _longest_at_each_place(sequences: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Rows of first, second, word, count and place, the latest first. Shorter ones add nothing to a longer one."""
    order = np.lexsort((sequences[:, SECOND], sequences[:, FIRST], sequences[:, WORD], sequences[:, USED]))[::-1]
    places, words = sequences[order, USED], sequences[order, WORD]
    is_longest = np.ones(len(order), np.bool)
    is_longest[1:] = (places[1:] != places[:-1]) | (words[1:] != words[:-1])
    return sequences[order[is_longest]][:, [FIRST, SECOND, WORD, COUNT, USED]]

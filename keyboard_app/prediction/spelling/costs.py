"""What each error costs: the natural logarithm of how much less likely it is than the right letters.

benchmarks/fitting/spelling.py fits the figures to lists of misspellings. Codespell's dictionary was among those used.
"""

from typing import NamedTuple


class Cost(NamedTuple):
    """One for each way of erring."""

    # For someone who knows the word.
    slip: float
    # For someone who spells it as it sounds, and so makes several errors at once.
    by_sound: float


WRONG = Cost(slip=10.9, by_sound=7.6)
WRONG_NEIGHBOUR = Cost(slip=8.4, by_sound=5.5)
WRONG_VOWEL = Cost(slip=8.5, by_sound=3.5)
WRONG_WEAK_VOWEL = Cost(slip=5.1, by_sound=2.2)  # Among a, e and i, which sound alike when unstressed.
WRONG_LOOKALIKE = Cost(slip=9.0, by_sound=6.4)
DROPPED = Cost(slip=4.0, by_sound=2.3)  # A consonant after a vowel.
DROPPED_IN_CLUSTER = Cost(slip=4.2, by_sound=2.9)
DROPPED_VOWEL = Cost(slip=4.5, by_sound=1.4)
DROPPED_E = Cost(slip=6.4, by_sound=0.5)
DROPPED_BESIDE_VOWEL = Cost(slip=2.6, by_sound=0.6)
DROPPED_SILENT = Cost(slip=3.0, by_sound=0.5)
DROPPED_TWIN = Cost(slip=2.4, by_sound=0.9)  # Half of a double letter.
DROPPED_FIRST = Cost(slip=8.2, by_sound=6.2)
ADDED = Cost(slip=8.1, by_sound=6.4)
ADDED_NEIGHBOUR = Cost(slip=8.0, by_sound=5.5)
ADDED_ECHO = Cost(slip=7.1, by_sound=5.2)  # The same letter stands two places away.
ADDED_VOWEL = Cost(slip=8.9, by_sound=4.9)
ADDED_E = Cost(slip=5.9, by_sound=2.8)
ADDED_TWIN = Cost(slip=4.4, by_sound=2.5)
ADDED_FIRST = Cost(slip=2.9, by_sound=2.2)  # This and the next come on top of the others.
ADDED_LAST = Cost(slip=1.2, by_sound=0.1)
SAME_SOUND = Cost(slip=5.6, by_sound=1.4)
NEAR_SOUND = Cost(slip=8.1, by_sound=3.3)
SAME_VOWEL = Cost(slip=7.4, by_sound=2.1)
SAME_CLUSTER = Cost(slip=4.8, by_sound=1.2)  # A longer spelling of a consonant, such as ph.
SWAPPED = Cost(slip=3.9, by_sound=4.1)
SWAPPED_ACROSS = Cost(slip=9.1, by_sound=6.4)  # "revelant"
UNFINISHED = Cost(slip=3.7, by_sound=4.9)  # The rest of the word is still to come.

# Spelling by sound at all, and for each sound of the outline that the word lacks or has over.
BY_SOUND = 5.0
SOUND_MISSED = 1.8
SOUND_OVER = 0.5

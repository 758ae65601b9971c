"""Finds the word or sentence that has just been finished, for speech."""

import regex

from keyboard_app.editing.buffer import shared_start
from keyboard_app.language.tokenizer import unfinished_word

_SENTENCE = regex.compile(r"\S[^\n]*?(?:[.!?…]+[\"”’)]*(?=\s)|(?=\n)|\Z)")
_ENDS = (".", "!", "?", "…", "\n")


def sentences(text: str) -> list[str]:
    return [match.rstrip() for match in _SENTENCE.findall(text)]


def just_finished(old: str, new: str, unit: str) -> str:
    """The "words" or the sentence that an edit at the caret has completed, given the text before it then and now."""
    begun = unfinished_word(old)
    if unit == "sentences":
        is_new_end = new.rstrip(" ").endswith(_ENDS) and not old.rstrip(" \n").endswith(_ENDS)
        is_new_end &= not old.endswith("\n")
        return sentences(new)[-1] if is_new_end and new.strip() else ""
    start = len(old) - len(begun)
    words = new[min(start, shared_start(old, new)) if begun else start :].strip()
    return words if any(map(str.isalnum, words)) and not unfinished_word(new) else ""

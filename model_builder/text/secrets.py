"""Leaves out of a corpus what learning leaves out, less what a model of a language cannot do without."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby

import regex

from keyboard_app.language.secret_labels import is_plain_label, split_tokens
from keyboard_app.language.secret_mentions import is_common
from keyboard_app.language.secret_pieces import looks_secret
from keyboard_app.language.secrets import LINES_BACK
from keyboard_app.language.tokenizer import UNKNOWN, is_word, tokenize_piece
from keyboard_app.translation import tr_count
from model_builder.progress import Progress
from model_builder.text.secret_search import search_blocks
from model_builder.text.sources import Text

# Marks that stand around a word in published text: *so*, [sic], word.[1]
_MARKUP = regex.compile(r"^[*_~`<{|>]+|(?<=[.,])(?:\[\d{1,3}\])+$|(?<![*_~`>}|])[*_~`>}|]++(?=[.,:;!?)]*+$)")
# Terms too short or too regular to be passwords.
_TERM = regex.compile(
    r"""(?<![\p{L}\p{N}])(?:
        (?:\p{Lu}{1,6}|(?i:covid))-\d{1,3}   # COVID-19, F-16
      | \d{1,4}(?=-\p{L})                    # 10-year-old
      | (?<=-)\d{4}s                         # mid-1990s
      | \p{L}{1,3}\d\p{L}?|\p{L}\d\d         # mp3, H2O, B12
      | \p{Lu}{1,2}&\p{Lu}                   # AT&T
      | \p{Lu}(?:\+\+|\#)                     # C++
      | (?:\p{L}\.){2,}(?=-|['’]s)           # U.S.-based
    )(?![\p{L}\p{N}])""",
    regex.VERBOSE,
)
_HTML = regex.compile(r"""(?=.*</\p{Ll}+>)[\p{Ll}<>/()"=]+""")
_PIECE = regex.compile(r"\S+")


def without_secret_lines(texts: Iterable[Text], progress: Progress, memory_mb: float = math.inf) -> Iterator[Text]:
    """Each block's last lines wait for the next block, where their label may be."""
    left_out = 0
    for source, blocks in groupby(search_blocks(texts, memory_mb), key=lambda block: block.source):
        waiting: list[str] = []
        for _, lines, secret in blocks:
            first, lines = len(waiting), waiting + lines
            for number in secret:
                lines[first + number] = _label_in(lines[first + number])
            left_out += len(secret)
            ready = max(len(lines) - LINES_BACK, 0)
            while ready and not lines[ready - 1].endswith("\n"):  # Never between the stretches of one line.
                ready -= 1
            if ready:
                yield Text(source, "".join(lines[:ready]))
            waiting = lines[ready:]
        yield Text(source, "".join(waiting))
    if left_out:
        progress.note(
            tr_count(
                "Left out {count} line that may hold a password or another secret.",
                "Left out {count} lines that may hold passwords or other secrets.",
                left_out,
            )
        )


def safe_tokens(piece: str) -> list[str]:
    """Its tokens, or UNKNOWN if its words may be a secret."""
    tokens = tokenize_piece(piece)
    return [UNKNOWN] if any(map(is_word, tokens)) and _is_secret(piece) else tokens


def without_secret_pieces(line: str) -> str:
    """For showing. Stray HTML stays, since it tells the reader that the corpus needs cleaning."""
    return _PIECE.sub(lambda piece: "…" if _is_secret(piece[0]) and not _HTML.fullmatch(piece[0]) else piece[0], line)


def _is_secret(piece: str) -> bool:
    return looks_secret(piece) and looks_secret(_TERM.sub("a", _MARKUP.sub("", piece), count=1))


def _label_in(line: str) -> str:
    """Of "Use my password, walrus", "my password" stays: else no model would know the word."""
    words = [piece.strip(".,:;!?") for piece in line.split()]
    for end, word in enumerate(words):
        if word.isalpha() and is_plain_label(word):
            start = end
            while start and words[start - 1].isalpha() and is_common("".join(split_tokens(words[start - 1]))):
                start -= 1
            return "\n" + " ".join(words[start : end + 1]) + "\n"
    return "\n"

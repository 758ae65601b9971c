"""What both commands do around their work: errors as one sentence, and UTF-8 output."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from typing import NoReturn

from keyboard_app.errors import ForetypeError, reason


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help).\n")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most}, not {text!r}")
        return int(text)

    return parse


def run_command(parser: Parser, arguments: Sequence[str] | None) -> int:
    """Parse, then call the `run` that the chosen subcommand has set."""
    options = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        status: int = options.run(options) or 0
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader has gone, as `head` does. Python would flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except ForetypeError as error:
        message = str(error)
    except OSError as error:
        message = f"Cannot go on: {reason(error)}" + (f" ({error.filename})." if error.filename else ".")
    except MemoryError:
        message = "Cannot go on: there is not enough memory."
    print(f"{parser.prog}: {message}", file=sys.stderr)
    return 1

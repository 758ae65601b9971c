"""The `foretype-model` command. Each subcommand's module declares its arguments and runs it."""

import signal
from collections.abc import Sequence

from keyboard_app import __version__
from keyboard_app.commands.running import Parser, run_command
from model_builder.commands import build, compare, evaluate, import_arpa, inspect, report, use

_COMMANDS = {
    "build": build,
    "use": use,
    "report": report,
    "evaluate": evaluate,
    "compare": compare,
    "inspect": inspect,
    "import": import_arpa,
}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser(prog="foretype-model", description="Make Foretype models from text, and study them.")
    parser.add_argument("--version", action="version", version=f"Foretype {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, module in _COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Tidy up as after Ctrl+C.
    return run_command(parser, arguments)

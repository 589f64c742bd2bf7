"""The command line: arguments, wiring, output and exit codes."""

from assistant.cli.commands import main

__all__ = ["main"]

"""The command line: arguments, wiring, output and exit codes."""

from assistant.cli.app import main

__all__ = ["main"]

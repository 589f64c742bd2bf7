"""One line for each check, and what they add up to."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from assistant.cli.output import CommandError, Exit, harmless, result
from assistant.desktop import DesktopError
from assistant.runtime.clock import Interrupted

log = logging.getLogger(__name__)

REPORT_IT = "report this as a bug, with the output of `freecell-assistant doctor --verbose`."


class Report:
    def __init__(self) -> None:
        self._failures: dict[str, Exit] = {}
        self._has_warned = False

    @property
    def code(self) -> Exit:
        return max(self._failures.values(), default=Exit.DONE)

    def fact(self, check: str, words: str) -> None:
        self._line("", check, words)

    def ok(self, check: str, words: str) -> None:
        self._line("ok", check, words)

    def warn(self, check: str, words: str) -> None:
        self._has_warned = True
        self._line("warn", check, words)

    def skip(self, check: str, words: str) -> None:
        self._line("skip", check, words)

    def fail(self, check: str, words: str, code: Exit = Exit.NO_DESKTOP) -> None:
        self._failures[check] = max(code, self._failures.get(check, code))
        self._line("FAIL", check, words)

    @contextmanager
    def trying(self, check: str) -> Iterator[None]:
        """What the block raises is this check's failure, so that the others can still be made."""
        try:
            yield
        except (Interrupted, CommandError):
            raise
        except DesktopError as error:
            self.fail(check, str(error))
        except ImportError as error:
            self.fail(check, f"{error}; reinstall freecell-assistant.", Exit.BUG)
        except Exception as error:
            log.info("The check of %s broke", check, exc_info=True)
            self.fail(check, f"{type(error).__name__}: {error}; {REPORT_IT}", Exit.BUG)

    def conclude(self) -> None:
        if not self._failures:
            result(f"Nothing failed{', but see the warnings' * self._has_warned}.")
        elif list(self._failures) == ["mouse"]:
            result("Hints can work, but the assistant cannot play with the mouse.")
        else:
            result(f"Not ready. Mend what failed: {', '.join(self._failures)}.")

    def _line(self, mark: str, check: str, words: str) -> None:
        result(harmless(f"{mark:<5}{check:<10}{words}"))

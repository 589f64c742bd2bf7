"""Shows the next move for as long as the player plays."""

from __future__ import annotations

from typing import NoReturn

from assistant.live.adviser import Adviser
from assistant.live.doubts import Undecided
from assistant.live.events import Listener, Searching
from assistant.live.hint import Hint, Overlay
from assistant.live.lookout import Lookout
from assistant.vision import NoBoard


def watch(lookout: Lookout, adviser: Adviser, overlay: Overlay, tell: Listener) -> NoReturn:
    """Ends only by `Interrupted`. A hint goes as soon as any pile changes, so none is stale."""
    while True:
        seen = lookout.look()
        if isinstance(seen, NoBoard):
            tell(Searching(str(seen)))
            continue
        advice = adviser.advise(seen, lookout.profile)
        if not lookout.still_shows(seen):
            continue
        covered = overlay.show(advice) if isinstance(advice, Hint) else ()
        tell(Searching(str(advice)) if isinstance(advice, Undecided) else advice)
        lookout.wait_for_change(seen, covered)
        overlay.hide()
        tell(Searching())

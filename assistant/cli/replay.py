"""`--record`, and the `replay` command."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from assistant.analysis.adviser import load_solver
from assistant.cli.narration import Narrator, hint_in_words
from assistant.cli.output import CommandError, Exit, remark
from assistant.live.controls import Controls, Settings
from assistant.live.recording import Recording
from assistant.live.replay import Replay
from assistant.profiles.overrides import Overrides
from assistant.profiles.profile import profile_for
from assistant.store import ProfileError, load_profiles
from assistant.store.recordings import RecordingError, read_recording, write_recording


@contextmanager
def recording_to(file: Path | None) -> Iterator[Callable[[Recording | None], None] | None]:
    """The file is made first, so that a bad name costs no game. It never replaces another."""
    if not file:
        yield None
        return
    try:
        file.touch(exist_ok=False)
    except OSError as fault:
        message = f"--record {file}: {fault.strerror}. Name a new file, in a folder of yours."
        raise CommandError(Exit.BAD_INPUT, message) from None
    kept: list[Recording | None] = []
    try:
        yield kept.append
    finally:
        _save(next(iter(kept), None), file)


def _save(recording: Recording | None, file: Path) -> None:
    if not recording:
        file.unlink(missing_ok=True)
        remark("Nothing was recorded, as no game's window was found.")
        return
    try:
        with file.open("wb") as stream:
            write_recording(recording, stream)
    except OSError as fault:
        remark(f"The recording could not be saved in {file}: {fault.strerror}.")
    else:
        remark(f"The recording is in {file}. It shows the game's window and its title.")


def run_replay(file: Path, *, as_json: bool) -> Exit:
    try:
        recording, known_apps = read_recording(file), load_profiles()
    except (RecordingError, ProfileError) as error:
        raise CommandError(Exit.BAD_INPUT, str(error)) from None
    load_solver(remark)
    stop = threading.Event()
    replay, controls = Replay(recording, stop), Controls(Settings(), stop)
    tell = Narrator(replay, controls, hint_in_words, as_json).tell
    replay.run(controls, lambda window: profile_for(window, known_apps, {}, Overrides()), tell)
    return Exit.DONE

import json
from dataclasses import replace
from zipfile import ZipFile

import pytest

from assistant.game import Board, deal
from assistant.geometry import Rect
from assistant.live import recording
from assistant.live.recording import RecordingScreen
from assistant.store.recordings import INDEX, read_recording, write_recording
from tests.rigs.awkward import awkward_table
from tests.rigs.boards import LATE
from tests.rigs.command import assistant, records
from tests.rigs.paper_desktop import GAME, PaperDesktop, paper_session


def recorded(paper, boards):
    """With a capture of each."""
    session, kept = paper_session(paper), []
    session.game = session.observer.look(None)
    camera = RecordingScreen(paper.desktop, session.clock)
    with camera.following(session, kept.append):
        for board in boards:
            paper.lay(board)
            camera.capture()
            session.clock.sleep(1)
    return kept[0]


def saved(kept, file):
    with file.open("wb") as stream:
        write_recording(kept, stream)
    return file


def boards_in(done):
    hints = (record for record in records(done) if record["event"] == "hint")
    return list(dict.fromkeys(Board.parse(hint["board"]) for hint in hints))


def test_a_game_that_was_played_replays_with_no_display(display, tmp_path):
    with awkward_table(display, LATE) as app:
        played = assistant("play", "--json", "--record", tmp_path / "bug.zip", env=display.env)
        assert (played.returncode, app.won()) == (0, True), played.stderr
    replayed = assistant("replay", tmp_path / "bug.zip", "--json", "--verbose")
    assert (replayed.returncode, records(replayed)[-1]["event"]) == (0, "won"), replayed.stderr
    assert boards_in(replayed)[0] == LATE
    assert "At the time: Advice" in replayed.stderr


def test_only_the_last_frames_are_kept(monkeypatch, tmp_path):
    monkeypatch.setattr(recording, "MOST_FRAMES", 2)
    file = saved(recorded(PaperDesktop(deal(1)), map(deal, range(1, 5))), tmp_path / "bug.zip")
    assert boards_in(assistant("replay", file, "--json")) == [deal(3), deal(4)]


def test_nothing_of_another_window_is_kept(tmp_path):
    paper, mail = PaperDesktop(deal(1)), Rect(300, 560, 200, 50)
    paper.listed = lambda: [GAME, replace(GAME, handle=2, program="mail", area=mail)]
    (frame,) = read_recording(saved(recorded(paper, [deal(1)]), tmp_path / "bug.zip")).frames
    assert (frame.pixels.any(), frame.pixels[mail.slices].any()) == (True, False)


def test_a_file_is_never_replaced(tmp_path):
    (file := tmp_path / "letter.txt").write_text("Dear Sir")
    done = assistant("play", "--record", file)
    assert (done.returncode, file.read_text()) == (2, "Dear Sir")
    assert "Name a new file" in done.stderr


@pytest.mark.parametrize(
    ("index", "words"),
    [({"version": 2}, "upgrade"), ({"version": 1, "frames": []}, "damaged"), ([], "damaged")],
)
def test_a_recording_that_cannot_be_read_is_named(tmp_path, index, words):
    with ZipFile(file := tmp_path / "bug.zip", "w") as archive:
        archive.writestr(INDEX, json.dumps(index))
    done = assistant("replay", file)
    assert (done.returncode, words in done.stderr) == (2, True)

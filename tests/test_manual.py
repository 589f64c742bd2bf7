"""The manual's examples run, its commands exist, and its links lead somewhere."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.main import get_command

from assistant.cli.commands import app
from assistant.game import Board, deal
from assistant.store import SettingsFile, load_profiles
from tests.rigs.command import assistant

PROJECT = Path(__file__).parents[1]
PAGES = [
    PROJECT / "README.md",
    PROJECT / "fixtures" / "README.md",
    *sorted(PROJECT.glob("docs/**/*.md")),
]
SCREENSHOT = PROJECT / "assistant" / "cli" / "demo.png"


def blocks(page, language):
    text = (PROJECT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


EXAMPLES = sorted(
    {
        line.removeprefix("freecell-assistant").partition("#")[0].partition(" 2>")[0].strip()
        for page in PAGES
        for block in blocks(page, "sh")
        for line in block.splitlines()
        if line.startswith("freecell-assistant")
    }
)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(PROJECT).as_posix())
def test_every_link_leads_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for link in re.findall(r"(?:\]\(|src=\")(?!https:)([^)\"]+)", text):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_python_examples_run():
    page = str(PROJECT / "docs" / "api.md")
    failed, tried = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("example", [each for each in EXAMPLES if each])
def test_every_command_has_the_flags_that_it_is_shown_with(example):
    name, *words = shlex.split(example)
    program = get_command(app)
    command = program if name.startswith("-") else program.commands[name]
    flags = {flag for option in command.params for flag in option.opts}
    assert {word for word in (name, *words) if word.startswith("--")} <= flags


@pytest.mark.parametrize(
    "example", [each for each in EXAMPLES if "shot.png" in each or each.startswith("solve --deal")]
)
def test_the_examples_that_need_no_screen_run(example, tmp_path):
    shutil.copy(SCREENSHOT, tmp_path / "shot.png")
    (tmp_path / "shot.txt").write_text(str(deal(1)))
    done = assistant(*shlex.split(example), cwd=tmp_path)
    assert done.returncode == 0, done.stderr


def test_the_settings_and_the_profile_that_are_shown_open(assistant_home):
    (assistant_home / "settings.toml").write_text(*blocks("docs/watching.md", "toml"))
    (assistant_home / "profiles").mkdir()
    (assistant_home / "profiles" / "mine.toml").write_text(*blocks("docs/playing.md", "toml"))
    assert SettingsFile(pytest.fail).load().apps["kpat"].runs == "single"
    assert load_profiles()[0].dialog_button == 2


def test_the_board_that_is_shown_is_printed_so():
    [shown] = blocks("docs/boards.md", "text")
    assert str(Board.parse(shown)) == shown.strip()

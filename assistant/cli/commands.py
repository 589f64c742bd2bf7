"""The commands and their flags. Each imports its work only when run, to keep `--help` quick."""

from __future__ import annotations

import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from assistant.cli.console import prepare_streams
from assistant.cli.output import CommandError, Exit, remark, result
from assistant.cli.scope import Scope, region_named
from assistant.cli.wording import Notation
from assistant.desktop.alerts import alert_if_unheard
from assistant.desktop.protocols import Button
from assistant.game import LAST_DEAL, Auto, Goal, Rules, Runs, Variant
from assistant.geometry import Side
from assistant.hints.hint import Level
from assistant.live.controls import MOST_MOVES, Challenge, Speed
from assistant.profiles.overrides import Gesture, Overrides, suits_named

HELP, VERBOSE = ["-h", "--help"], ["-v", "--verbose"]
CTRL_C = 130  # the exit code by which Typer reports it
MOST_GAMES = 10**6  # more than anyone plays
OF_NO_COMMAND = [*HELP, "--version", "--install-completion", "--show-completion"]

app = typer.Typer(
    help="Reads the FreeCell game on your screen, and shows or plays the next move."
    " With no command, it watches.",
    context_settings={"help_option_names": HELP},
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _tell_version(is_asked: bool) -> None:
    if is_asked:
        from assistant.cli.facts import version

        result(version())
        raise typer.Exit


def _start_log(is_asked: bool) -> None:
    if is_asked:
        from assistant.cli.log import start_log

        start_log()


Verbose = Annotated[
    bool, typer.Option(*VERBOSE, callback=_start_log, help="Log what is seen and done.")
]
# Arguments are told of in each command's text, since Typer would list them with Python's types.
Sources = Annotated[list[str] | None, typer.Argument(metavar="SOURCE", hidden=True)]
OneSource = Annotated[str | None, typer.Argument(metavar="SOURCE", hidden=True)]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON line for each input or event.")]
RunsFlag = Annotated[
    Runs | None,
    typer.Option(help="How many cards the app moves at once. Default: doubling, unless known."),
]
CellsFlag = Annotated[
    int | None,
    typer.Option(min=0, max=4, metavar="N", help="Play with this many cells. Default: 4."),
]
WindowFlag = Annotated[
    str | None, typer.Option(metavar="TITLE", help="Look only in windows whose title holds this.")
]
RegionFlag = Annotated[
    str | None,
    typer.Option(metavar="X,Y,W,H", help="Look only in this part of the screen or picture."),
]
AutoFlag = Annotated[
    Auto | None,
    typer.Option(help="What the app sends home by itself. Default: none, unless known."),
]
GameFlag = Annotated[
    Variant | None, typer.Option(help="FreeCell or a look-alike. Default: freecell, unless known.")
]
TakeBackFlag = Annotated[
    bool | None,
    typer.Option(show_default=False, help="Whether a card may come off its foundation."),
]
GoalFlag = Annotated[
    str,
    typer.Option(metavar="8D|2x6|win", help="Get that card home, or two sixes, or win the game."),
]
WithinFlag = Annotated[
    int | None,
    typer.Option(min=0, max=MOST_MOVES, metavar="N", help="Meet the goal in at most N moves."),
]
DealFlag = Annotated[
    int | None, typer.Option(min=1, max=LAST_DEAL, metavar="N", help="Take Microsoft's deal N.")
]
MovesFlag = Annotated[
    str | None, typer.Option(metavar="FILE", help="The moves that were played, as in 3a 32 7h.")
]
RecordFlag = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Keep the game's last frames in FILE, for a bug report."),
]
KeptFlag = Annotated[
    int | None,
    typer.Option(min=1, max=MOST_GAMES, metavar="N", help="Take a watched game; 1 is the latest."),
]


@app.callback()
def _before_any_command(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_tell_version, is_eager=True, help="Print the version."),
    ] = False,
    verbose: Verbose = False,
) -> None:
    pass


@app.command()
def watch(
    level: Annotated[
        Level | None,
        typer.Option(help="How much a hint gives away. Default: as last set, or move."),
    ] = None,
    no_overlay: Annotated[
        bool, typer.Option("--no-overlay", help="Give hints in the terminal only.")
    ] = False,
    window: WindowFlag = None,
    region: RegionFlag = None,
    runs: RunsFlag = None,
    cells: CellsFlag = None,
    auto: AutoFlag = None,
    game: GameFlag = None,
    take_back: TakeBackFlag = None,
    goal: GoalFlag = "win",
    within: WithinFlag = None,
    record: RecordFlag = None,
    json: Json = False,
    verbose: Verbose = False,
) -> None:
    """Find the game on screen, and overlay hints until stopped."""
    scope, challenge = Scope.chosen(window, region), _challenge(goal, within)
    flags = _checked(Overrides(runs, cells, auto, game=game, take_back=take_back))

    from assistant.cli.running import narrated_app, run

    assistant = narrated_app(flags, scope.view, challenge, as_json=json)
    raise typer.Exit(run(assistant, lambda: assistant.watch(level, draws=not no_overlay), record))


@app.command()
def play(
    speed: Annotated[Speed, typer.Option(help="How fast to play.")] = Speed.BRISK,
    moves: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Stop after this many moves.")
    ] = None,
    step: Annotated[bool, typer.Option("--step", help="Wait for Enter before each move.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print the moves, and touch nothing.")
    ] = False,
    gesture: Annotated[
        Gesture | None, typer.Option(help="How a card is moved. Default: found out by trying.")
    ] = None,
    home: Annotated[
        Gesture | None, typer.Option(help="How a card is sent home, if that differs.")
    ] = None,
    button: Annotated[Button | None, typer.Option(help="With which button. Default: left.")] = None,
    foundations: Annotated[
        Side | None, typer.Option(help="Their side. Default: found out by trying.")
    ] = None,
    suits: Annotated[
        str | None,
        typer.Option(metavar="CDHS", help="Of the foundations, if each is bound to one."),
    ] = None,
    peek: Annotated[
        bool | None,
        typer.Option(
            show_default=False, help="Hold the right button on a card in doubt to see it."
        ),
    ] = None,
    window: WindowFlag = None,
    region: RegionFlag = None,
    runs: RunsFlag = None,
    cells: CellsFlag = None,
    auto: AutoFlag = None,
    game: GameFlag = None,
    take_back: TakeBackFlag = None,
    goal: GoalFlag = "win",
    within: WithinFlag = None,
    record: RecordFlag = None,
    json: Json = False,
    verbose: Verbose = False,
) -> None:
    """Play the game on screen to its end. Move the mouse, or press Esc, to stop it."""
    scope, challenge = Scope.chosen(window, region), _challenge(goal, within)
    try:
        order = None if suits is None else suits_named(suits.upper())
    except ValueError as fault:
        raise CommandError(Exit.BAD_INPUT, f"--{fault}.") from None

    from assistant.cli.play import run_dry, run_play
    from assistant.live.play.autoplay import Orders

    flags = _checked(
        Overrides(
            runs, cells, auto, foundations, order, gesture, button, peek, game, take_back, home
        )
    )
    if dry_run:
        raise typer.Exit(run_dry(flags, scope.view, challenge, moves, as_json=json, record=record))
    raise typer.Exit(
        run_play(
            flags,
            scope.view,
            challenge,
            Orders(speed, moves),
            steps=step,
            as_json=json,
            record=record,
        )
    )


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", hidden=True)],
    json: Json = False,
    verbose: Verbose = False,
) -> None:
    """Watch a recording, with no display.

    FILE comes from --record. With --verbose, what was decided at the time is told too.
    """
    from assistant.cli.replay import run_replay

    raise typer.Exit(run_replay(file, as_json=json))


@app.command()
def demo(
    source: OneSource = None,
    deal: DealFlag = None,
    play: Annotated[bool, typer.Option("--play", help="Win the game, then exit.")] = False,
    game: Annotated[Variant, typer.Option(help="FreeCell or a look-alike.")] = Variant.FREECELL,
    verbose: Verbose = False,
) -> None:
    """Open a practice table with the assistant on it.

    It begins with the board in SOURCE, a picture or a board file, if one is given.
    """
    _only_one(source, deal)

    from assistant.cli.demo import run_demo

    raise typer.Exit(run_demo(game, source, deal, plays=play))


@app.command()
def read(
    sources: Sources = None,
    explain: Annotated[
        Path | None, typer.Option(metavar="OUT.png", help="Draw what was seen.")
    ] = None,
    region: RegionFlag = None,
    json: Json = False,
    verbose: Verbose = False,
) -> None:
    """Print the board in a picture, in a file or on screen.

    A SOURCE is a picture, a board file, or - for standard input. With none, the screen is read.
    """
    from assistant.cli.read import run_read

    raise typer.Exit(run_read(sources or [], explain, region_named(region), as_json=json))


@app.command()
def solve(
    sources: Sources = None,
    deal: Annotated[
        int | None,
        typer.Option(min=1, max=LAST_DEAL, metavar="N", help="Solve Microsoft's deal N."),
    ] = None,
    deals: Annotated[
        str | None,
        typer.Option(metavar="A-B", help="Solve a range, and list the lost deals."),
    ] = None,
    runs: RunsFlag = None,
    cells: CellsFlag = None,
    auto: AutoFlag = None,
    game: GameFlag = None,
    take_back: TakeBackFlag = None,
    goal: GoalFlag = "win",
    within: WithinFlag = None,
    shortest: Annotated[
        bool, typer.Option("--shortest", help="Prove the line shortest, until --limit is spent.")
    ] = False,
    think: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS",
            help="Time to shorten each line; 0 for none. Default: 0.1, or 0 for a summary.",
        ),
    ] = None,
    limit: Annotated[float, typer.Option(metavar="SECONDS", help="Time before giving up.")] = 10,
    memory: Annotated[
        int, typer.Option(min=1, metavar="MB", help="Memory for each search before giving up.")
    ] = 512,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Deals at once. Default: one for each core."),
    ] = None,
    notation: Annotated[Notation, typer.Option(help="How moves are written.")] = Notation.WORDS,
    draw: Annotated[
        Path | None, typer.Option(metavar="OUT.png", help="Draw the first moves in a picture.")
    ] = None,
    region: RegionFlag = None,
    json: Json = False,
    verbose: Verbose = False,
) -> None:
    """Print the moves that win a board, or meet a goal.

    A SOURCE is a picture, a board file, or - for standard input. With none, the screen is read.
    """
    if sum(map(bool, (sources, deal, deals is not None))) > 1:
        raise CommandError(Exit.BAD_INPUT, "Give only one of SOURCE, --deal and --deals.")
    if draw and deals:
        raise CommandError(Exit.BAD_INPUT, "--draw shows one board; give --deal, not --deals.")
    numbers = None if deals is None else _deal_numbers(deals)
    if think is None:
        think = 0 if numbers and not (json or shortest) else 0.1  # a summary shows no lines
    if not (think >= 0 and limit >= 0):
        raise CommandError(Exit.BAD_INPUT, "--think and --limit take seconds, 0 or more.")

    rules = _rules(Overrides(runs, cells, auto, game=game, take_back=take_back), goal, within)

    from assistant.solver.verdicts import MEGABYTE, Budget

    budget = Budget(think, limit, memory * MEGABYTE)
    if numbers:
        from assistant.cli.ranges import RangeSolving

        budget = replace(budget, threads=1)  # the cores are shared out by deals
        raise typer.Exit(RangeSolving(rules, budget, jobs, json, shortest).run(numbers))

    from assistant.cli.solve import Solving

    # A numbered deal is played in no app, so there is none whose rules could be unknown.
    solving = Solving(rules, budget, notation, json, shortest, bool(deal) or take_back is not None)
    raise typer.Exit(
        solving.deal(deal, draw)
        if deal
        else solving.sources(sources or [], draw, region_named(region))
    )


@app.command("analyze", hidden=True)
@app.command()
def analyse(
    sources: Sources = None,
    deal: DealFlag = None,
    runs: RunsFlag = None,
    cells: CellsFlag = None,
    auto: AutoFlag = None,
    game: GameFlag = None,
    take_back: TakeBackFlag = None,
    goal: GoalFlag = "win",
    within: WithinFlag = None,
    think: Annotated[
        float, typer.Option(metavar="SECONDS", help="Time to shorten the line after each move.")
    ] = 0,
    limit: Annotated[float, typer.Option(metavar="SECONDS", help="Time before giving up.")] = 10,
    region: RegionFlag = None,
    json: Json = False,
    verbose: Verbose = False,
) -> None:
    """Say of every legal move whether it wins or loses.

    A SOURCE is a picture, a board file, or - for standard input. With none, the screen is read.
    """
    _only_one(sources, deal)
    if not (think >= 0 and limit >= 0):
        raise CommandError(Exit.BAD_INPUT, "--think and --limit take seconds, 0 or more.")
    rules = _rules(Overrides(runs, cells, auto, game=game, take_back=take_back), goal, within)

    from assistant.cli.analyse import Analysing
    from assistant.solver import Budget

    analysing = Analysing(rules, Budget(think, limit), json, bool(deal) or take_back is not None)
    raise typer.Exit(
        analysing.deal(deal) if deal else analysing.sources(sources or [], region_named(region))
    )


@app.command()
def review(
    source: OneSource = None,
    deal: DealFlag = None,
    moves: MovesFlag = None,
    kept: KeptFlag = None,
    runs: RunsFlag = None,
    cells: CellsFlag = None,
    auto: AutoFlag = None,
    game: GameFlag = None,
    take_back: TakeBackFlag = None,
    goal: GoalFlag = "win",
    within: WithinFlag = None,
    json: Json = False,
    verbose: Verbose = False,
) -> None:
    """Judge a game: the moves that lost, and what would have won.

    It takes the last game that was watched, or --moves from a deal or from SOURCE, which is a
    picture, a board file, or - for standard input.
    """
    rules = _rules(Overrides(runs, cells, auto, game=game, take_back=take_back), goal, within)
    if (source or deal) and moves is None:
        raise CommandError(Exit.BAD_INPUT, "Give the moves that were played, with --moves FILE.")
    kept = kept or (None if moves else 1)
    _check_game(source, deal, moves, kept, rules)

    from assistant.cli.review import game_given, game_kept, run_review

    played = game_kept(kept) if kept else game_given(source, deal, moves, rules)
    raise typer.Exit(run_review(played, as_json=json))


@app.command()
def view(
    source: OneSource = None,
    deal: DealFlag = None,
    moves: MovesFlag = None,
    kept: KeptFlag = None,
    runs: RunsFlag = None,
    cells: CellsFlag = None,
    auto: AutoFlag = None,
    game: GameFlag = None,
    take_back: TakeBackFlag = None,
    goal: GoalFlag = "win",
    within: WithinFlag = None,
    reviews: Annotated[bool, typer.Option("--review", hidden=True)] = False,
    from_watch: Annotated[bool, typer.Option("--from-watch", hidden=True)] = False,
    verbose: Verbose = False,
) -> None:
    """Open the analysis board, to step through a win and to try other moves.

    SOURCE is a picture, a board file, or - for standard input. With none, the screen is read.
    """
    rules = _rules(Overrides(runs, cells, auto, game=game, take_back=take_back), goal, within)
    _check_game(source, deal, moves, kept, rules)

    from assistant.cli.review import game_given, game_kept
    from assistant.cli.view import game_from_watch, game_on_screen, run_view

    if from_watch:
        raise typer.Exit(run_view(game_from_watch(), "your game", reviews=reviews))
    if kept:
        raise typer.Exit(run_view(game_kept(kept), "your game", reviews=True))
    if not (source or deal):
        raise typer.Exit(run_view(*game_on_screen(rules), reviews=False))
    name = Path(source).name if source else f"deal {deal}"
    raise typer.Exit(run_view(game_given(source, deal, moves, rules), name, reviews=bool(moves)))


@app.command()
def games(
    forget: Annotated[
        int | None, typer.Option(min=1, max=MOST_GAMES, metavar="N", help="Forget this game.")
    ] = None,
    forget_all: Annotated[bool, typer.Option("--forget-all", help="Forget every game.")] = False,
    json: Annotated[bool, typer.Option("--json", help="Print a JSON line for each game.")] = False,
    verbose: Verbose = False,
) -> None:
    """List the watched games with your record, or forget them."""
    if forget and forget_all:
        raise CommandError(Exit.BAD_INPUT, "Give only one of --forget and --forget-all.")

    from assistant.cli.review import forget_games, list_games

    if forget or forget_all:
        raise typer.Exit(forget_games(forget, as_json=json))
    raise typer.Exit(list_games(as_json=json))


def _only_one(source: object, deal: int | None) -> None:
    if source and deal:
        raise CommandError(Exit.BAD_INPUT, "Give only one of SOURCE and --deal.")


def _check_game(
    source: str | None, deal: int | None, moves: str | None, kept: int | None, rules: Rules
) -> None:
    _only_one(source, deal)
    if kept and (source or deal or moves or rules != Rules()):
        message = "A watched game has its own board, moves and rules; give no others with it."
        raise CommandError(Exit.BAD_INPUT, message)
    if moves and not (source or deal):
        raise CommandError(
            Exit.BAD_INPUT, "Give the board that --moves start from: SOURCE or --deal."
        )
    if source == moves == "-":
        raise CommandError(Exit.BAD_INPUT, "Standard input cannot be both; name a file for one.")


def _rules(flags: Overrides, goal: str, within: int | None) -> Rules:
    challenge = _challenge(goal, within)
    return Rules(**_checked(flags).given(), goal=challenge.goal, within=challenge.within)


def _challenge(goal: str, within: int | None) -> Challenge:
    try:
        return Challenge(Goal.parse(goal), within)
    except ValueError as fault:
        raise CommandError(Exit.BAD_INPUT, f"--goal: {fault}.") from None


def _checked(flags: Overrides) -> Overrides:
    if flags.game is Variant.FORECELL and flags.cells not in (None, Rules().cells):
        message = "ForeCell deals a card to each of the four cells; leave out --cells."
        raise CommandError(Exit.BAD_INPUT, message)
    return flags


def _deal_numbers(span: str) -> range:
    ends = re.fullmatch(r"([0-9]{1,10})-([0-9]{1,10})", span)
    if not ends or not 1 <= int(ends[1]) <= int(ends[2]) <= LAST_DEAL:
        message = f"--deals takes a range such as 1-1000, from 1 up to {LAST_DEAL}."
        raise CommandError(Exit.BAD_INPUT, message)
    return range(int(ends[1]), int(ends[2]) + 1)


@app.command()
def learn(
    picture: Annotated[str | None, typer.Argument(metavar="PICTURE", hidden=True)] = None,
    board: Annotated[
        str | None, typer.Option(metavar="FILE", help="The board that the picture shows.")
    ] = None,
    deal: Annotated[
        int | None,
        typer.Option(min=1, max=LAST_DEAL, metavar="N", help="It shows Microsoft's deal N, new."),
    ] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="What to call the deck.")
    ] = None,
    force: Annotated[
        bool,
        typer.Option("--force", help="Believe the board, even if other cards are read."),
    ] = False,
    verbose: Verbose = False,
) -> None:
    """Learn a deck that cannot be read, from a picture and its true board.

    PICTURE is a screenshot, or - for standard input. With none, the screen is read.
    """
    if (board is None) == (deal is None):
        raise CommandError(Exit.BAD_INPUT, "Give the true board: either --board FILE or --deal N.")
    if picture == board == "-":
        raise CommandError(Exit.BAD_INPUT, "Standard input cannot be both; name a file for one.")

    from assistant.cli.decks import run_learn
    from assistant.cli.sources import Source

    raise typer.Exit(run_learn(Source(picture), deal or Source(board), name, insists=force))


@app.command()
def decks(
    forget: Annotated[str | None, typer.Option(metavar="NAME", help="Forget this deck.")] = None,
    forget_all: Annotated[bool, typer.Option("--forget-all", help="Forget every deck.")] = False,
    json: Annotated[bool, typer.Option("--json", help="Print a JSON line for each deck.")] = False,
    verbose: Verbose = False,
) -> None:
    """List the learned decks, or forget them."""
    if forget is not None and forget_all:
        raise CommandError(Exit.BAD_INPUT, "Give only one of --forget and --forget-all.")

    from assistant.cli.decks import forget_decks, list_decks

    if forget is not None or forget_all:
        raise typer.Exit(forget_decks(forget, as_json=json))
    raise typer.Exit(list_decks(as_json=json))


@app.command()
def doctor(verbose: Verbose = False) -> None:
    """Try capture, overlay and mouse, and say how to mend what fails. It never clicks."""
    from assistant.cli.doctor import run_doctor

    raise typer.Exit(run_doctor())


def main() -> None:
    prepare_streams()
    words = sys.argv[1:]
    first = next((word for word in words if word not in VERBOSE), "-")
    if first.startswith("-") and first not in OF_NO_COMMAND:
        words = ["watch", *words]
    try:
        app(words, prog_name="freecell-assistant")
    except CommandError as error:
        remark(str(error))
        alert_if_unheard(str(error))
        _exit(error.code)
    except SystemExit as ending:
        _exit(Exit.GAVE_UP if ending.code == CTRL_C else int(ending.code or 0))


def _exit(code: int) -> NoReturn:
    from assistant.runtime.worker import exit_now_if_jobs_remain

    exit_now_if_jobs_remain(code)
    sys.exit(code)

"""Run the solver beside Freecell Solver, and print the table for docs/internals/benchmarks.md.

    uv run python tools/benchmark_solver.py

It needs Debian's freecell-solver-bin and a quiet machine, and takes some 15 minutes. Both run on
one core, through their command lines.
"""

import argparse
import json
import resource
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from assistant.game import deal
from assistant.solver import warm_up

assert sys.platform == "linux", "it needs Debian's build of the peer"

OURS = (sys.executable, "-m", "assistant")
PEER, PEER_FOR_RANGES = "fc-solve", "freecell-solver-range-parallel-solve"
FASTEST, SHORTEST = ("-l", "lg"), ("-l", "ve")  # of the peer's presets
PROOF = ("--method", "soft-dfs", "-to", "01ABCDE", "-sp", "r:tf")  # its quickest complete scan
LOST_DEAL, HARD_DEAL = 11982, 94717719
SHORTEST_DEALS = 60
REPEATS = 5  # of each timing, by turns, so that a noisy moment does not favour either
NO_PEER = "–"


class Run(NamedTuple):
    printed: str
    seconds: float  # of CPU, for the whole process


Row = tuple[str, str, str]


def run(*words: object, given: str = "") -> Run:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    done = subprocess.run(list(map(str, words)), input=given, capture_output=True, text=True)
    if not done.stdout:
        sys.exit(f"{words[0]} printed nothing: {done.stderr.strip()}")
    return Run(done.stdout, spent() - before)


def seconds_to_print(wanted: str, *words: object, given: str = "") -> float:
    """A run that ended early would look quick."""
    printed, seconds = run(*words, given=given)
    if wanted not in printed:
        sys.exit(f"{words[0]} did not print {wanted!r}")
    return seconds


def medians(*timings: Callable[[], float]) -> Sequence[float]:
    rounds = [[timing() for timing in timings] for _ in range(REPEATS)]
    return [statistics.median(each) for each in zip(*rounds, strict=True)]


def our_answers(first: int, last: int, *flags: object) -> list[dict[str, Any]]:
    printed, _ = run(*OURS, "solve", "--deals", f"{first}-{last}", "--jobs", 1, "--json", *flags)
    return list(map(json.loads, printed.splitlines()))


def lines_in_words(lengths: Sequence[int], ms: Sequence[float]) -> str:
    won = [length for length in lengths if length]
    unsolved = f", {len(lengths) - len(won)} unsolved" if len(won) < len(lengths) else ""
    p99 = sorted(ms)[len(ms) * 99 // 100]
    return f"{statistics.fmean(won):.2f} moves, {statistics.fmean(ms):.1f} ms ({p99:.0f}){unsolved}"


def our_lines(last: int, *flags: object) -> str:
    answers = our_answers(1, last, *flags)
    return lines_in_words(
        [len(each["moves"]) for each in answers], [each["ms"] for each in answers]
    )


def peer_lines(last: int, preset: Sequence[str]) -> str:
    runs = [run(PEER, *preset, "-m", given=f"{deal(number)}\n") for number in range(1, last + 1)]
    lengths = [each.printed.count("\nMove ") for each in runs]
    figures = lines_in_words(lengths, [1000 * each.seconds for each in runs])
    return f"{figures}, `{' '.join(preset)}`"


def race(last: int) -> Row:
    ours, peer = medians(
        lambda: seconds_to_print(
            f"of {last:,} deals.", *OURS, "solve", "--deals", f"1-{last}", "--jobs", 1
        ),
        lambda: seconds_to_print(f"No. {last} ", PEER_FOR_RANGES, 1, last, last, *FASTEST),
    )
    return (
        f"Verdicts on deals 1-{last:,}",
        f"{ours:.1f} s, {peer / ours:.1f} times as fast",
        f"{peer:.1f} s, `{' '.join(FASTEST)}`",
    )


def proof() -> Row:
    def our_seconds(*words: object) -> float:
        answer = json.loads(run(*OURS, "solve", *words, "--json").printed)
        if answer["verdict"] != "unsolvable":
            sys.exit(f"deal {LOST_DEAL} came out {answer['verdict']}")
        return float(answer["ms"]) / 1000

    board = f"{deal(LOST_DEAL)}\n"
    alone, shared, peer = medians(
        lambda: our_seconds("--deals", f"{LOST_DEAL}-{LOST_DEAL}"),
        lambda: our_seconds("--deal", LOST_DEAL),
        lambda: seconds_to_print("could not solve", PEER, *PROOF, given=board),
    )
    ours = f"{1000 * alone:.0f} ms, or {1000 * shared:.0f} ms on two cores"
    return f"Proof that {LOST_DEAL} is lost", ours, f"{1000 * peer:.0f} ms"


def hard_win() -> Row:
    def our_seconds() -> float:
        (answer,) = our_answers(HARD_DEAL, HARD_DEAL, "--think", 0)
        if answer["verdict"] != "solved":
            sys.exit(f"deal {HARD_DEAL} came out {answer['verdict']}")
        return float(answer["ms"]) / 1000

    return f"First line, hard deal {HARD_DEAL}", f"{medians(our_seconds)[0]:.2f} s", NO_PEER


def shortest(last: int) -> Row:
    proved = sum(answer["shortest"] for answer in our_answers(1, last, "--shortest"))
    return f"Lines proved shortest in 10 s, deals 1-{last}", str(proved), NO_PEER


def start_up() -> Iterator[Row]:
    one_deal, usage = medians(
        lambda: seconds_to_print("foundation", *OURS, "solve", "--deal", 1),
        lambda: seconds_to_print("Usage", *OURS, "--help"),
    )
    yield "`solve --deal 1`, whole process", f"{one_deal:.2f} s", NO_PEER
    yield "`--help`, whole process", f"{usage:.2f} s", NO_PEER


def rows(verdicts: int, lines: int) -> Iterator[Row]:
    yield race(verdicts)
    yield proof()
    yield hard_win()
    deals = f"deals 1-{lines:,}"
    yield f"First line, {deals}", our_lines(lines, "--think", 0), peer_lines(lines, FASTEST)
    yield f"Short line, {deals}", our_lines(lines), peer_lines(lines, SHORTEST)
    yield f"In single cards, {deals}", our_lines(lines, "--runs", "single"), NO_PEER
    yield shortest(SHORTEST_DEALS)
    yield from start_up()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--verdicts", type=int, default=32_000, help="deals to race on")
    parser.add_argument("--lines", type=int, default=1000, help="deals to measure lines on")
    options = parser.parse_args()
    if not (shutil.which(PEER) and shutil.which(PEER_FOR_RANGES)):
        sys.exit("Freecell Solver is not installed: apt install freecell-solver-bin")

    warm_up()
    print("| | FreeCell Assistant | Freecell Solver |\n|---|---|---|")
    for row in rows(options.verdicts, options.lines):
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()

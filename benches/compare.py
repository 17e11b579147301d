#!/usr/bin/env python3
"""Time quadrille beside another solver on one puzzle file, and check that their answers agree.

    benches/compare.py puzzles.txt 'qqwing --solve --one-line'
    benches/compare.py --task check --isomorphs 100000 puzzles.txt 'other --check {}'

In the other solver's command, {} stands for the file. Without it the file is standard input.
The two take turns and keep their best time, which is that of the whole process.
"""

import argparse
import random
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

RELEASE_BUILD = Path(__file__).resolve().parent.parent / "target/release/quadrille"
DIGITS = "123456789"
PUZZLE = re.compile(r"(?<![\w.])[0-9.]{81}(?![\w.])")
ANSWERS = {
    "solve": re.compile(r"\b[1-9]{81}\b"),
    "check": re.compile(r"\b(?:unique|multiple|unsolvable)\b"),
}


@dataclass(frozen=True)
class Solver:
    """A command, and the file that it is to read."""

    words: list[str]
    puzzles: Path

    def run(self, stdout: int) -> tuple[float, str]:
        """The seconds that one run takes, and its output if `stdout` is a pipe."""
        words = [word.replace("{}", str(self.puzzles)) for word in self.words]
        with self.puzzles.open("rb") as stdin:
            start = time.perf_counter()
            done = subprocess.run(words, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, check=False)
            seconds = time.perf_counter() - start
        # Status 1 is how solvers say that some puzzle has no solution, or more than one.
        if done.returncode not in (0, 1) or done.stdout == b"":
            problem = done.stderr.decode(errors="replace").strip() or "no output"
            sys.exit(f"{shlex.join(words)} failed with status {done.returncode}: {problem}")
        return seconds, (done.stdout or b"").decode(errors="replace")

    def output(self) -> str:
        return self.run(subprocess.PIPE)[1]

    def seconds(self) -> float:
        return self.run(subprocess.DEVNULL)[0]


def isomorphs(source: Path, count: int, seed: int) -> Iterator[str]:
    """Lines like those of `source`, but with digits relabelled and rows and columns permuted."""
    lines = (line for line in source.read_text(errors="replace").splitlines() if not line.startswith("#"))
    puzzles = [found[0] for line in lines if (found := PUZZLE.search(line))]
    if not puzzles:
        sys.exit(f"{source} has no puzzles of 81 cells on a line, which --isomorphs needs")
    rng = random.Random(seed)

    def shuffled_lines() -> list[int]:
        return [band + line for band in rng.sample((0, 3, 6), 3) for line in rng.sample((0, 1, 2), 3)]

    for _ in range(count):
        puzzle, rows, columns = rng.choice(puzzles), shuffled_lines(), shuffled_lines()
        down, across = rng.choice([(9, 1), (1, 9)])
        cells = "".join([puzzle[down * row + across * column] for row in rows for column in columns])
        yield cells.translate(str.maketrans("0" + DIGITS, "." + "".join(rng.sample(DIGITS, 9)))) + "\n"


def compare_answers(task: str, ours: str, theirs: str, verdicts: list[str]) -> str:
    """Says how far the answers were compared, or exits if they differ."""
    our_answers, their_answers = ANSWERS[task].findall(ours), ANSWERS[task].findall(theirs)
    if not their_answers:
        return "NOT compared, as the other solver's output has none in quadrille's form"
    if len(our_answers) != len(their_answers):
        sys.exit(f"quadrille gives {len(our_answers)} answers, and the other solver {len(their_answers)}")
    answered = [
        (line, verdict) for line, verdict in zip(ours.splitlines(), verdicts) if ANSWERS[task].search(line)
    ]
    compared = 0
    for (answer, verdict), other in zip(answered, their_answers):
        # Of several solutions, each solver may find a different one.
        if task == "check" or verdict == "unique":
            compared += 1
            if answer != other:
                sys.exit(f"quadrille answers {answer}, and the other solver {other}")
    return f"{compared:,} compared, all equal"


def race(args: argparse.Namespace, puzzles: Path) -> None:
    options = ["--threads", str(args.threads), "--engine", args.engine, "--quiet", "{}"]
    ours = Solver([str(args.quadrille), args.task, *options], puzzles)
    theirs = Solver(shlex.split(args.command), puzzles)
    verdicts = Solver([str(args.quadrille), "check", "--quiet", "{}"], puzzles).output().splitlines()
    agreement = compare_answers(args.task, ours.output(), theirs.output(), verdicts)

    turns = [(ours.seconds(), theirs.seconds()) for _ in range(args.runs)]
    our_time, their_time = (1e6 * min(times) / len(verdicts) for times in zip(*turns))
    print(
        f"{args.task} {args.file.name}: {len(verdicts):,} puzzles, quadrille {our_time:.3f} µs each, "
        f"other {their_time:.3f}, ratio {their_time / our_time:.2f}; answers: {agreement}"
    )


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file", type=Path, help="puzzles, in a layout that both solvers read")
    parser.add_argument("command", help="the other solver's command")
    parser.add_argument("--task", choices=list(ANSWERS), default="solve", help="default: solve")
    parser.add_argument("--quadrille", type=Path, default=RELEASE_BUILD, help="default: the release build")
    parser.add_argument("--engine", default="auto", help="quadrille's engine (default: auto)")
    parser.add_argument("--threads", type=positive, default=1, help="quadrille's threads (default: 1)")
    parser.add_argument("--runs", type=positive, default=5, help="timed runs of each solver (default: 5)")
    parser.add_argument(
        "--isomorphs", type=positive, metavar="N", help="use N random isomorphs of the puzzles"
    )
    parser.add_argument("--seed", type=int, default=0, help="for --isomorphs (default: 0)")
    args = parser.parse_args()
    args.quadrille = args.quadrille.resolve()
    try:
        with tempfile.TemporaryDirectory() as folder:
            puzzles = Path(folder, "puzzles.txt") if args.isomorphs else args.file
            if args.isomorphs:
                puzzles.write_text("".join(isomorphs(args.file, args.isomorphs, args.seed)))
            race(args, puzzles)
    except OSError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()

"""Runs the command as a user would. Meson passes its path in LSQED."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from oracle import nearest

LSQED = os.environ["LSQED"]

# Three small problems that the tests share, as rows of (x..., y).
TWO_POINTS = [(1, 3), (2, 5)]
TIMESTAMPS = [(1700000000, 1), (1700000001, 3), (1700000002, 5)]
CONSTANT_X = [("0.1", 1), ("0.1", 2), ("0.1", 4)]


def csv(rows, weighted=False):
    """A table that ends with the column y, or with y and then u for weights or uncertainties."""
    last = ["y", "u"] if weighted else ["y"]
    names = [f"x{j + 1}" for j in range(len(rows[0]) - len(last))] + last
    return "".join(",".join(map(str, row)) + "\n" for row in [names, *rows]).encode()


def lsqed(*words, **options):
    options.setdefault("stdout", subprocess.PIPE)
    options.setdefault("stderr", subprocess.PIPE)
    if "stdin" not in options:
        options.setdefault("input", b"")
    return subprocess.run([LSQED, *map(str, words)], timeout=120, **options)


def strict_json(text):
    """Every number must be a finite double in its shortest form."""

    def number(written):
        value = float(written)
        if written not in (repr(value), repr(value).removesuffix(".0")):
            raise ValueError(f"{written} is not the shortest form of a double")
        return value

    def refuse(word):
        raise ValueError(f"{word} is not JSON")

    return json.loads(text.decode(), parse_float=number, parse_int=number, parse_constant=refuse)


def theta(answer, intercept=True):
    return answer["w"] + [answer["b"]] * intercept


class CommandTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_on(self, rows, command, *words, status=None):
        table = csv(rows, weighted="--weights" in words or "--sigma" in words)
        done = lsqed(command, "-", "--x", "all", "--y", "y", *words, input=table)
        self.assertIn(done.returncode, (0, 1) if status is None else (status,), done.stderr)
        return done

    def answer(self, rows, command, *words, status=None):
        return strict_json(self.run_on(rows, command, "--json", *words, status=status).stdout)

    def words(self, rows, command, *words, status=None):
        """The readable output, on one line."""
        return " ".join(self.run_on(rows, command, *words, status=status).stdout.decode().split())

    def assert_fit(self, got, problem):
        """Each figure is the double nearest to the oracle's."""
        want = problem.minimiser()
        self.assertEqual(theta(got, problem.intercept), [nearest(v) for v in want])
        self.assertEqual(theta(got["standard_errors"], problem.intercept),
                         problem.standard_errors())
        figures = {"cost": nearest(problem.cost(want)), "r_squared": problem.r_squared(),
                   "residual_sd": problem.residual_sd(), "ridge": nearest(problem.ridge),
                   "rank": problem.rank, "unique": problem.rank == problem.n,
                   "rows": problem.m, "weightless_rows": problem.weightless}
        self.assertEqual({key: got[key] for key in figures}, figures)

    def assert_refused(self, done, reason):
        self.assertEqual(done.returncode, 2, done.stderr)
        self.assertFalse(done.stdout)
        self.assertRegex(done.stderr.decode(), r"\Alsqed: [^\n]*\n\Z")
        self.assertIn(reason, done.stderr.decode())

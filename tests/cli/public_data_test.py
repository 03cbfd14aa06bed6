"""Other people's data, read from the folder that the option public_data names."""

import csv
import os
import re
import sys
import unittest
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

from harness import lsqed, strict_json, theta
from oracle import Problem, nearest

DATA = Path(os.environ["LSQED_PUBLIC_DATA"])

NIST_DEGREES = {"Norris": 1, "Pontius": 2, "NoInt1": 1, "NoInt2": 1, "Filip": 10, "Longley": 1,
                **{f"Wampler{i}": 5 for i in range(1, 6)}}

# The separator (None for blanks), whether there is a header, and the columns of x and y, from 1.
PUBLISHED = {
    "Advertising.csv": (",", True, [2, 3, 4], 5),
    "airquality.csv": (",", True, [3, 4, 5], 2),
    "anscombe.csv": (",", True, [2], 3),
    "auto-mpg.data": (None, False, [2, 3, 4, 5, 6, 7], 1),
    "co2_mm_mlo.csv": (",", True, [3], 4),
    "ex1data1.txt": (",", False, [1], 2),
    "ex1data2.txt": (",", False, [1, 2], 3),
    "penguins.csv": (",", True, [3, 4, 5], 6),
    "winequality-red.csv": (";", True, list(range(1, 12)), 12),
}


class PublicData(unittest.TestCase):
    def answer(self, *words):
        done = lsqed(*words, "--json")
        self.assertEqual(done.returncode, 0, done.stderr)
        return strict_json(done.stdout)

    def assert_rounds_to(self, value, certified):
        """To NIST's 15 digits, give or take the rounding to double."""
        figure = Decimal(certified)
        margin = Fraction(10) ** (figure.adjusted() - 14) / 2 + abs(Fraction(value)) / 2**53
        self.assertLessEqual(abs(Fraction(value) - Fraction(figure)), margin if figure else 0)

    def test_every_certified_value_of_nist(self):
        self.assertEqual({p.stem for p in (DATA / "reference").glob("*.dat")}, set(NIST_DEGREES))
        for name, degree in NIST_DEGREES.items():
            with self.subTest(name):
                path = DATA / "reference" / f"{name}.dat"
                text, intercept = path.read_text(), not name.startswith("NoInt")
                got = self.answer("fit", path, "--y", 1, "--x", "all", "--degree", degree,
                                  *["--no-intercept"] * (not intercept))
                certified = re.findall(r"^ +B\d+ +(\S+) +(\S+) *$", text, re.M)
                certified = certified[intercept:] + certified[:intercept]
                for key, figures in ((0, got), (1, got["standard_errors"])):
                    for value, row in zip(theta(figures, intercept), certified, strict=True):
                        self.assert_rounds_to(value, row[key])
                for key, label in (("residual_sd", "Deviation"), ("r_squared", "R-Squared")):
                    self.assert_rounds_to(got[key], re.search(label + r" +(\d\S*)", text)[1])

    def test_the_student_marks_table(self):
        words = [DATA / "reference" / "Student_Marks.csv", "--x", "time_study", "--y", "marks"]
        got = self.answer("study", *words, "--exact")
        self.assertEqual(got["exact"]["slices"]["w"][0]["critical_point"], "6563289621/1109874245")
        w, b = got["slices"]["w"][0], got["slices"]["b"]
        self.assertEqual(b, {"critical_point": 24.41769, "minimum": 101.59378291695,
                             "curvature": 1, "cost_at_span": 1351.59378291695})
        for value, figure in (
            (w["critical_point"], "5.913543494290202"), (w["minimum"], "11.58258899093043"),
            (w["cost_at_span"], "27758.43871399093"), (got["minimum"]["w"][0], "5.688750421250443"),
            (got["minimum"]["b"], "1.22385810750297"),
            (got["minimum"]["cost"], "11.39451548597882"),
            (got["alpha_limit"], "0.0871283535154906"), (got["alpha_best"], "0.0862162432100559"),
        ):
            self.assert_rounds_to(value, figure)
        self.assertRegex(lsqed("study", *words).stdout.decode(),
                         r"27758\.43\d* +↘ +11\.58\d* +↗ +27758\.43")

    def test_every_published_file_matches_fractions(self):
        self.assertEqual({path.name for path in (DATA / "published").iterdir()}, set(PUBLISHED))
        for name, (separator, header, x, y) in PUBLISHED.items():
            with self.subTest(name):
                path = DATA / "published" / name
                lines = [s for s in path.read_text().splitlines() if s and not s.startswith("#")]
                fields = map(str.split, lines)
                if separator:
                    fields = csv.reader(lines, delimiter=separator)
                rows = [[row[j - 1] for j in [*x, y]] for row in list(fields)[header:]]
                whole = [row for row in rows if not {"", "NA", "?"} & set(row)]
                words = ["fit", path, "--x", ",".join(map(str, x)), "--y", y]
                self.assertEqual(lsqed(*words).returncode, 0 if whole == rows else 2)
                got, problem = self.answer(*words, "--drop-missing"), Problem(whole)
                want = problem.minimiser()
                self.assertEqual(theta(got), [nearest(value) for value in want])
                self.assertEqual(got["cost"], nearest(problem.cost(want)))
                self.assertEqual((got["rows"], got["rows"] + got["dropped_rows"]),
                                 (len(whole), len(rows)))


if __name__ == "__main__":
    if not os.environ["LSQED_PUBLIC_DATA"]:
        print("skipped: the option public_data is not set")
        sys.exit(77)
    unittest.main()

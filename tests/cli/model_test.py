"""Weights, uncertainties and ridge: worked values, long tables and refusals."""

import random
import struct
from collections import Counter
from decimal import Decimal

from harness import CONSTANT_X, TWO_POINTS, CommandTest, csv, lsqed, strict_json, theta
from oracle import Problem

WEIGHTS, SIGMA = ["--weights", "u"], ["--sigma", "u"]
THREE_ROWS = [(1, 1, 1), (2, 3, 2), (4, 2, 3)]
COMMANDS = (["fit"], ["study"], ["descend", "--alpha", 1, "--steps", 1],
            ["check", "--w", 1, "--b", 1])


class WorkedValues(CommandTest):
    def fractions(self, rows, *words):
        return theta(self.answer(rows, "fit", "--exact", *words, status=0)["exact"])

    def test_weights(self):
        self.assertEqual(self.fractions(THREE_ROWS, *WEIGHTS), ["1/53", "112/53"])

    def test_a_row_of_weight_zero_is_no_degree_of_freedom(self):
        rows = [(1, 1, 1), (2, 3, 2), (3, 2, 3), (4, 5, 1), (5, 9, 0)]
        got = self.answer(rows, "fit", *WEIGHTS)
        self.assertEqual((theta(got), got["rows"], got["weightless_rows"]), ([0.825, 0.45], 4, 1))
        figures = [*theta(got["standard_errors"]), got["r_squared"]]
        self.assertEqual([round(value, 6) for value in figures], [0.713924, 1.945829, 0.400368])

    def test_ridge(self):
        self.assertEqual(self.fractions(TWO_POINTS, "--ridge", 1), ["2/3", "3"])
        self.assertEqual(self.fractions(TWO_POINTS, "--ridge", 1, "--penalise-intercept"),
                         ["5/3", "1"])
        self.assertEqual(self.fractions(TWO_POINTS, "--ridge", 2), ["2/5", "17/5"])
        self.assertEqual(self.fractions(CONSTANT_X, "--ridge", "1e-99"), ["0", "7/3"])
        self.assertIn("undefined under a penalty", self.words(TWO_POINTS, "fit", "--ridge", 1))
        self.assertEqual(self.answer(CONSTANT_X, "fit", "--ridge", 0),
                         self.answer(CONSTANT_X, "fit"))

    def test_a_whole_weight_is_so_many_copies(self):
        copies = [(x, y) for x, y, u in THREE_ROWS for _ in range(u)]
        words = ["study", "--exact", "--ridge", "0.3"]
        self.assertEqual(self.answer(THREE_ROWS, *words, *WEIGHTS)["exact"],
                         self.answer(copies, *words)["exact"])

    def test_every_command_names_the_model(self):
        model = [*SIGMA, "--ridge", "1/4", "--penalise-intercept"]
        for words in COMMANDS:
            self.assertIn("y against x1, weighted by 1/u², with a ridge of 0.25 on b too: 3 rows",
                          self.words(THREE_ROWS, *words, *model))
            got = self.answer(THREE_ROWS, *words, *model)
            self.assertEqual([got[key] for key in ("x", "weights", "sigma", "ridge")],
                             [["x1"], None, "u", 0.25])

    def test_the_column_of_weights_may_be_anywhere(self):
        for table, column in ((b"u,x,y\n1,1,1\n2,2,3\n3,4,2\n", "u"), (b"1 1 1\n2 2 3\n4 3 2\n", 2),
                              (b"x;y;u\r\n1;1;0,5\r\n2;3;1\r\n4;2;1,5\r\n", "u")):
            got = strict_json(lsqed("fit", "-", "--weights", column, "--json", input=table).stdout)
            self.assertEqual(theta(got), [1 / 53, 112 / 53])


class LongTables(CommandTest):
    """Some megabytes, so that threads share the file and read its rows by batches."""

    ROWS = 240_000

    def long_table(self, draw_weight):
        """The file, and how often each row is in it. Later rows have more places than earlier."""
        rng = random.Random(12)
        rows = []
        for places in (2, 4, 7):
            pool = [(f"{rng.uniform(-99, 99):.{places}f}", f"{rng.uniform(0, 9):.3f}",
                     f"{rng.gauss(50, 20):.{places}f}", draw_weight(rng, places))
                    for _ in range(200)]
            rows += rng.choices(pool, k=self.ROWS // 3)
        path = self.folder / "long.csv"
        path.write_bytes(csv(rows, weighted=True))
        self.assertGreater(path.stat().st_size, 5 << 20)
        return path, Counter(rows)

    def assert_long_fit(self, path, counts, *words, read=str, **model):
        rows = [[read(value) for value in row] for row in counts]
        problem = Problem(rows, copies=list(counts.values()), **model)
        done = lsqed("fit", path, "--x", "all", "--y", "y", "--json", *problem.flags, *words)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assert_fit(strict_json(done.stdout), problem)

    def test_each_kind_of_weight(self):
        kinds = {
            "short": lambda rng, places: f"{rng.uniform(0.1, 9):.{places}f}",
            "17 digits": lambda rng, _: f"{rng.uniform(0.1, 9):.17g}",
            "widely spread": lambda rng, _: f"{10 ** rng.uniform(-40, 40):.3e}",
            "rarely long": lambda rng, _: Decimal(rng.randint(1, 9)) / rng.choice([1] * 60 + [7]),
        }
        for kind, draw in kinds.items():
            path, counts = self.long_table(draw)
            for weighting in ("weights", "sigma"):
                with self.subTest(kind=kind, weighting=weighting):
                    self.assert_long_fit(path, counts, weighting=weighting)

    def test_each_model_with_zero_weights(self):
        def to_float(text):
            return struct.unpack("f", struct.pack("f", float(text)))[0]

        path, counts = self.long_table(
            lambda rng, places: rng.choice(["0", "-0.0", *[f"{rng.random():.{places * 2}f}"] * 5]))
        for model in ({}, {"intercept": False}, {"degree": 2}, {"ridge": "2.5"},
                      {"ridge": "1e6", "penalise_intercept": True}):
            with self.subTest(**model):
                self.assert_long_fit(path, counts, weighting="weights", **model)
        for name, read in (("double", float), ("float", to_float)):
            with self.subTest(name):
                self.assert_long_fit(path, counts, "--as", name, read=read, weighting="weights")

    def test_a_bad_weight_far_down_is_found(self):
        plain = b"1.25,3.50,0.75\n2.25,5.50,1.25\n" * 200_000
        for option, value, reason in ((WEIGHTS, b"-0.25", "the weight is negative"),
                                      (SIGMA, b"-0.25", "the uncertainty is not above zero"),
                                      (SIGMA, b"0.00", "the uncertainty is not above zero"),
                                      (WEIGHTS, b"", "the value is missing")):
            table = b"x,y,u\n" + plain + b"1.25,3.50," + value + b"\n" + plain
            self.assert_refused(lsqed("fit", "-", *option, input=table),
                                f"line 400002, column 3 (u): {reason}")


class Refusals(CommandTest):
    def attempt(self, weights, *words):
        rows = [(x, x * x, weight) for x, weight in enumerate(weights)]
        return lsqed(*words, "-", "--x", "x1", "--y", "y", input=csv(rows, weighted=True))

    def test_a_bad_weight_is_refused_with_its_line(self):
        cases = [(WEIGHTS, value, "the weight is negative") for value in ("-1", "-1e-400")]
        cases += [(SIGMA, value, "not above zero") for value in ("0", "-0.0", "-2")]
        cases += [(SIGMA, value, "out of range") for value in ("1e-200", "1e200")]
        for option in (WEIGHTS, SIGMA):
            cases += [(option, value, "missing") for value in ("", "NA", "nan")]
            cases += [(option, value, "finite") for value in ("inf", "-inf")]
        others = [*COMMANDS, ["fit", "--as", "double"], ["fit", "--degree", 2]]
        for option, value, reason in cases:
            for words in others:
                with self.subTest(option=option, value=value, words=words):
                    done = self.attempt([1, 2, value, 1], *words, *option)
                    self.assert_refused(done, "line 4, column 3 (u): ")
                    self.assert_refused(done, reason)

    def test_only_a_missing_weight_can_be_dropped(self):
        got = self.answer([(9, 9, "NA"), *THREE_ROWS], "fit", *WEIGHTS, "--drop-missing")
        self.assertEqual((theta(got), got["dropped_rows"]), ([1 / 53, 112 / 53], 1))
        self.assert_refused(self.attempt([1, -1, 1], "fit", *WEIGHTS, "--drop-missing"), "line 3")

    def test_some_weight_must_be_above_zero(self):
        for words in COMMANDS:
            for ridge in (0, 1):
                self.assert_refused(self.attempt([0, "0.0", 0], *words, *WEIGHTS, "--ridge", ridge),
                                    "every weight is zero")

    def test_bad_options(self):
        for options, reason in (
            (["--ridge", "-1"], "--ridge needs a number that is not negative"),
            (["--ridge", "1/-2"], "--ridge needs a number that is not negative"),
            (["--ridge", "inf"], "--ridge needs a number"),
            (["--ridge", ""], "--ridge needs a number"),
            (["--penalise-intercept"], "--penalise-intercept needs --ridge"),
            (["--ridge", 1, "--penalise-intercept", "--no-intercept"], "leaves no b"),
            ([*WEIGHTS, *SIGMA], "not both"),
            (["--weights", "mass"], '"mass"'),
            (["--weights", ""], "--weights: it needs a column"),
            (["--sigma", ""], "--sigma: it needs a column"),
        ):
            for words in COMMANDS:
                with self.subTest(options=options, words=words):
                    self.assert_refused(self.attempt([1, 2, 3], *words, *options), reason)

    def test_momentum_is_from_zero_to_below_one(self):
        for beta in ("1", "1.5", "-1e-30", "3/3", "1/0"):
            self.assert_refused(self.attempt([1, 2, 3], "study", "--momentum", beta),
                                "--momentum needs a number that is at least 0 and below 1")

from fractions import Fraction

from harness import CONSTANT_X, TIMESTAMPS, CommandTest, theta
from oracle import Problem, nearest, random_problems


class Fit(CommandTest):
    def test_random_problems_match_fractions(self):
        for rows, problem in random_problems(seed=1, count=150):
            with self.subTest(rows=rows, flags=problem.flags):
                unique = problem.rank == problem.n
                got = self.answer(rows, "fit", "--exact", *problem.flags, status=int(not unique))
                self.assert_fit(got, problem)
                self.assertEqual(theta(got["exact"], problem.intercept),
                                 [str(v) for v in problem.minimiser()])

    def test_inputs_that_defeat_floating_point_solvers(self):
        cases = {
            "raw sums cancel": (TIMESTAMPS, [2, -3399999999]),
            "a rank cut-off drops a column": (
                [("1e7", 0, 2), ("2e7", 1, 8), ("3e7", 1, 9), ("4e7", 0, 5)], [1e-7, 5, 1]),
            "a small slope": ([(1000, 5), (2000, 9), (3000, 13)], [0.004, 1]),
            "squares pass 32 bits": ([(50000, 3), (60000, 5)], [0.0002, -7]),
            "features interact": ([(1, 0, 3), (0, 1, 4), (1, 1, 6), (2, 1, 8)], [2, 3, 1]),
            "a row after a full block": ([(x, 2 * x + 1) for x in range(9)], [2, 1]),
        }
        for name, (rows, want) in cases.items():
            with self.subTest(name):
                got = self.answer(rows, "fit", status=0)
                self.assertEqual((theta(got), got["cost"], got["r_squared"]), (want, 0, 1))

    def test_dependent_columns_are_named(self):
        self.assertEqual(self.answer(CONSTANT_X, "fit")["dependent"], ["x1", "intercept"])
        self.assertIn("x1 and the intercept are linearly dependent", self.words(CONSTANT_X, "fit"))
        self.assertIn("x1 is all zeros", self.words([(0, 1), (0, 2)], "fit", status=1))
        self.assertIn("1 row cannot determine 2 coefficients", self.words([(3, 1)], "fit"))

    def test_undefined_figures_are_null(self):
        got = self.answer([(1, 4), (2, 4)], "fit", status=0)
        self.assertEqual((got["residual_sd"], got["r_squared"]), (None, None))
        got = self.answer([(1, 4), (2, 5)], "fit", "--no-intercept", status=0)
        self.assertEqual((got["b"], got["standard_errors"]["b"]), (0, None))

    def test_sizes_past_double_are_null_in_json_and_shown_in_words(self):
        rows = [("1e-300", "3e200"), ("2e-300", "5e200"), ("3e-300", "8e200")]
        got = self.answer(rows, "fit", status=0)
        self.assertEqual((got["w"], got["cost"]), ([None], None))
        self.assertEqual(got["b"], nearest(Fraction(10**200, 3)))
        self.assertIn("2.5e+500", self.words(rows, "fit"))
        self.assertIn("2e-400", self.words([("1e400", 3), ("2e400", 5)], "fit"))

    def test_values_can_be_rounded_first(self):
        rows = [("0.1", "0.3"), ("0.2", "0.6"), ("0.7", "2.1")]
        self.assertEqual(theta(self.answer(rows, "fit")), [3, 0])
        doubles = Problem([[float(v) for v in row] for row in rows]).minimiser()
        self.assertNotEqual(doubles[1], 0)
        got = self.answer(rows, "fit", "--as", "double")
        self.assertEqual(theta(got), [nearest(v) for v in doubles])

    def test_every_command_says_what_it_used(self):
        rows = [(1, 3), (2, "NA"), (3, 7), (4, 8)]
        for words in (["fit"], ["study"], ["descend", "--alpha", 1, "--steps", 1],
                      ["check", "--w", 1, "--b", 1]):
            self.assertIn("y against x1: 3 rows, after dropping 1",
                          self.words(rows, *words, "--drop-missing"))
            got = self.answer(rows, *words, "--drop-missing")
            self.assertEqual([got[key] for key in ("x", "y", "rows", "dropped_rows")],
                             [["x1"], "y", 3, 1])

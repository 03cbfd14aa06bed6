import random
from fractions import Fraction

from harness import CONSTANT_X, TIMESTAMPS, TWO_POINTS, CommandTest, theta
from oracle import Problem, nearest, random_problems, to_decimal

THIRDS = [(0, 0), (3, 1), (6, 3), (9, 3)]  # w = 11/30, b = 1/10.


class Check(CommandTest):
    def check(self, rows, w, b, *words, status):
        got = self.answer(rows, "check", "--w", w, "--b", b, *words, status=status)
        self.assertEqual(got["verdict"], ["pass", "wrong"][status])
        return got

    def test_it_asks_for_the_digits_typed_from_three_to_eight(self):
        for w, status in (("0.367", 0), ("0.366", 1), ("0.37", 1), ("0.3667", 0), ("0.3670", 1),
                          ("0.36666667", 0), ("0.366666669999", 0), ("0.366666699999", 1)):
            with self.subTest(w):
                self.check(THIRDS, w, "0.1", status=status)

    def test_explicit_digits_are_binding(self):
        self.check(THIRDS, "0.37", "0.1", "--digits", 2, status=0)
        self.check(THIRDS, "0.366666669999", "0.1", "--digits", 9, status=1)
        self.check(THIRDS, "0.3" + "6" * 40, "0.1", "--digits", 40, status=0)

    def test_digits_and_excess_cost(self):
        got = self.check(THIRDS, "0.3667", "-0.1", status=1)
        problem = Problem(THIRDS)
        claimed = problem.cost([Fraction("0.3667"), Fraction("-0.1")])
        self.assertEqual(got["digits"], {"w": [4], "b": 0})
        self.assertEqual(got["excess_cost"], nearest(claimed - problem.cost(problem.minimiser())))

    def test_rounded_answers_pass_and_spoiled_ones_do_not(self):
        for rows, problem in random_problems(seed=5, count=50):
            # With dependent columns, not the least-norm minimiser.
            claim = problem.minimiser([Fraction(k + 1, 7) for k in range(problem.n)])
            with self.subTest(rows=rows, flags=problem.flags):
                for spoil, status in ((0, 0), (1000 * sum(map(abs, claim)) + 10**30, 1)):
                    k = max(range(problem.n), key=lambda j: problem.hessian[j][j])
                    typed = [f"{to_decimal(v + spoil * (j == k)):.4e}" for j, v in enumerate(claim)]
                    b = typed.pop() if problem.intercept else 0
                    self.check(rows, ",".join(typed), b, *problem.flags, status=status)

    def test_the_usual_faults_of_weights_and_ridge_are_wrong(self):
        rows, weighted = [(1, 1, 1), (2, 3, 2), (4, 2, 3)], ["--weights", "u"]
        self.check(rows, "0.01887", "2.113", *weighted, status=0)
        self.check(rows, "0.2143", "1.500", *weighted, status=1)  # Weights ignored.
        self.check(rows, "-0.1616", "2.694", *weighted, status=1)  # Weights squared.
        self.check(TWO_POINTS, "0.6667", 3, "--ridge", 1, status=0)
        self.check(TWO_POINTS, "1.667", 1, "--ridge", 1, "--penalise-intercept", status=0)
        self.check(TWO_POINTS, "1.667", 1, "--ridge", 1, status=1)
        self.check(TWO_POINTS, "0.4", "3.4", "--ridge", 1, status=1)  # λ times m.
        got = self.check(TWO_POINTS, 2, 1, "--ridge", 1, status=1)  # No penalty.
        self.assertEqual((got["minimum"]["cost"], got["excess_cost"]), (1 / 3, 2 / 3))

    def test_a_ridge_leaves_one_minimiser(self):
        self.check(CONSTANT_X, 0, "2.333", "--ridge", 1, status=0)
        self.check(CONSTANT_X, "23.33", 0, "--ridge", 1, status=1)

    def test_the_reading_as_doubles_keeps_the_model(self):
        rows = [("1700000000.1", 1, "0.3"), ("1700000000.2", 2, "0.7"), ("1700000000.3", 4, "1.1")]
        doubles = [[float(v) for v in row] for row in rows]
        for weighting in ("weights", "sigma"):
            problem = Problem(doubles, weighting=weighting, ridge="0.001")
            w, b = map(nearest, problem.minimiser())
            got = self.check(rows, w, b, "--digits", 14, *problem.flags, status=0)
            self.assertEqual(got["as"], "double")
            w, b = map(nearest, Problem([row[:2] for row in doubles]).minimiser())
            self.check(rows, w, b, *problem.flags, status=1)

    def test_any_minimiser_will_do(self):
        self.check(CONSTANT_X, 0, "2.333", status=0)
        self.check(CONSTANT_X, "23.33", 0, status=0)
        self.check(CONSTANT_X, "-1000", "102.3", status=0)
        self.check(CONSTANT_X, "10.00", "1.335", status=1)

    def test_a_rounded_minimiser_of_a_wide_table_passes(self):
        rng = random.Random(7)
        rows = [[rng.randint(-99, 99) for _ in range(21)] for _ in range(12)]
        claim = Problem(rows).minimiser([rng.randint(-9, 9) for _ in range(21)])
        *w, b = (f"{to_decimal(value):.4e}" for value in claim)
        self.check(rows, ",".join(w), b, status=0)
        self.check(rows, ",".join(w), b, "--digits", 7, status=1)

    def test_the_usual_wrong_answer_on_timestamps(self):
        self.check(TIMESTAMPS, "1.76e-9", "1e-18", status=1)
        self.check(TIMESTAMPS, 2, "-3399999999", status=0)

    def test_zero_is_judged_against_the_scale_of_the_data(self):
        self.check([(1, 2), (2, 4)], 2, "4.4e-16", status=0)
        self.check([("1", "2e-20"), ("2", "4e-20")], "2e-20", "4.4e-16", status=1)

    def test_it_says_which_reading_fits(self):
        rows = [("1700000000.1", 1), ("1700000000.2", 2), ("1700000000.3", 3)]
        self.assertEqual(self.check(rows, 10, -17000000000, status=0)["as"], "decimal")
        w, b = map(nearest, Problem([[float(v) for v in row] for row in rows]).minimiser())
        self.assertEqual(self.check(rows, w, b, status=0)["as"], "double")
        self.assertIn("rounded to double", self.words(rows, "check", "--w", w, "--b", b))
        self.check(rows, 10, -17000000000, "--as", "double", "--digits", 8, status=1)

    def test_lists_as_programs_print_them(self):
        rows = [(1, 0, "-0.5"), (0, 1, 3), (1, 1, "1.5"), (2, 1, 0)]
        for w in ("-1.5,2", "[-1.5  2. ]", "(-15e-1, +2)"):
            self.assertEqual(theta(self.check(rows, w, 1, status=0)["minimum"]), [-1.5, 2, 1])
        self.answer(TWO_POINTS, "check", "--w=2.6", "--no-intercept", status=0)

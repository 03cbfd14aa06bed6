import random
from fractions import Fraction

from harness import CONSTANT_X, TIMESTAMPS, TWO_POINTS, CommandTest, theta
from oracle import Problem, nearest, random_problems

CENTRED = [(-2, 1), (2, 5)]  # H = diag(4, 1).
MIRRORED = [(2, 1, 1), (1, 2, -1)]  # Without b: eigenvalues 9/2 and 1/2; the answer is (1, -1).


class Descend(CommandTest):
    def descend(self, rows, alpha, steps, *words, status=None):
        return self.answer(rows, "descend", "--alpha", alpha, "--steps", steps, *words,
                           status=status)

    def assert_at(self, got, problem, point):
        self.assertEqual(theta(got, problem.intercept), [nearest(v) for v in point])
        self.assertEqual(got["cost"], nearest(problem.cost(point)))

    def test_each_early_step_is_the_rounded_fraction(self):
        # Dyadic values gain bits steadily, so some of these lie exactly between two doubles.
        problem, point = Problem(TWO_POINTS), [0, 0]
        for steps in range(30):
            self.assert_at(self.descend(TWO_POINTS, "0.125", steps, status=1), problem, point)
            point = problem.step(point, Fraction(1, 8))

    def test_random_runs_match_powers_in_decimal(self):
        rng = random.Random(3)
        for rows, problem in random_problems(seed=3, count=30):
            share = rng.choice([1e-9, 0.1, 0.5, 0.9, 0.999, 1.001, 3])
            limit = 2 / problem.extreme_eigenvalues()[1]
            alpha = f"{float(limit) * share:.5e}"
            steps = rng.choice([1, 7, 150] + [10**4 + 1, 10**9, 10**18] * (share < 1))
            start = [rng.choice([0, -3, 25]) for _ in range(problem.n)]
            words = ["--w", ",".join(map(str, start[:problem.n - problem.intercept])),
                     "--b", start[-1] * problem.intercept, *problem.flags]
            with self.subTest(rows=rows, alpha=alpha, steps=steps, words=words):
                got = self.descend(rows, alpha, steps, *words)
                point = problem.after(start, Fraction(alpha), steps)
                self.assert_at(got, problem, point)
                if share > 1:
                    self.assertEqual((got["outcome"], got["steps_needed"]), ("diverges", None))
                    continue
                right = problem.judge(start, 8)
                self.assertEqual(got["outcome"], "converged" if right(point) else "not_converged")
                needed = int(got["steps_needed"])
                doubt = needed >> 52
                self.assertTrue(right(problem.after(start, Fraction(alpha), needed + doubt)))
                if needed:
                    early = problem.after(start, Fraction(alpha), needed - doubt - 1)
                    self.assertFalse(right(early))

    def test_a_wide_run(self):
        rng = random.Random(8)
        rows = [[rng.randint(-9, 9) for _ in range(23)] for _ in range(30)]
        problem = Problem(rows)
        point = problem.after([0] * 23, Fraction(1, 80), 110)
        self.assert_at(self.descend(rows, "1/80", 110), problem, point)

    def test_steps_needed_is_the_first_step_that_is_right(self):
        rng = random.Random(4)
        for _ in range(25):
            rows = [[rng.randint(-3, 3) for _ in range(3)] for _ in range(6)]
            problem, digits = Problem(rows), rng.randint(1, 2)
            trace = sum(problem.hessian[k][k] for k in range(3))
            alpha = Fraction(rng.choice([10, 19]), 10) / trace
            right, point, steps = problem.judge(None, digits), [0, 0, 0], 0
            while not right(point):
                point, steps = problem.step(point, alpha), steps + 1
            got = self.descend(rows, alpha, steps, "--digits", digits, status=0)
            self.assertEqual(got["steps_needed"], steps, rows)

    def test_an_error_equal_to_the_tolerance_has_the_digits(self):
        got = self.descend([(1, 5)], "0.9", 8, "--no-intercept", status=0)
        self.assertEqual((got["w"], got["steps_needed"]), ([4.99999995], 8))

    def test_an_error_that_lingers_at_the_tolerance(self):
        start = "2.00000005" + "0" * 100 + "1"
        got = self.descend([(1, 2)], "1e-120", 0, "--no-intercept", "--w", start, status=1)
        self.assertEqual(got["steps_needed"], 2 * 10**18)

    def test_the_boundary_is_exact(self):
        for alpha, outcome in (("0.4" + "9" * 60, "not_converged"), ("1/2", "oscillates"),
                               ("0.5" + "0" * 60 + "1", "diverges")):
            self.assertEqual(self.descend(CENTRED, alpha, 10**6, status=1)["outcome"], outcome)
        self.assertEqual(theta(self.descend(CENTRED, "0.5", 10**18)), [0, 3])
        self.assertEqual(theta(self.descend(CENTRED, "0.5", 10**18 - 1)), [2, 3])

    def test_weights_and_a_ridge_move_the_boundary(self):
        rows = [(-1, 1, 3), (3, 5, 1)]  # H = diag((12 + λ) / 4, 1).
        for alpha, outcome in (("0.399", "converged"), ("2/5", "oscillates"),
                               ("0.4" + "0" * 60 + "1", "diverges")):
            got = self.descend(rows, alpha, 10**6, "--weights", "u", "--ridge", 8)
            self.assertEqual(got["outcome"], outcome)

    def test_the_rate_is_judged_whatever_the_start(self):
        got = self.descend(TWO_POINTS, 1, 10**18, "--w", 2, "--b", 1, status=1)
        self.assertEqual((got["outcome"], theta(got), got["cost"]), ("diverges", [2, 1], 0))

    def test_what_has_no_unstable_part_still_settles(self):
        self.assertEqual(theta(self.descend(CENTRED, "0.75", 10**18)), [None, 3])
        for alpha, outcome in (("4/9", "oscillates"), (1, "diverges")):
            got = self.descend(MIRRORED, alpha, 10**18, "--no-intercept", status=1)
            self.assertEqual((got["outcome"], got["w"], got["cost"]), (outcome, [1, -1], 0))

    def test_a_limit_between_two_doubles_is_rounded_from_the_side_of_approach(self):
        for start, want in ((0, 2.0**53), ("1e17", 2.0**53 + 2)):
            got = self.descend([(1, 2**53 + 1)], "0.3", 10**18, "--no-intercept", "--w", start)
            self.assertEqual(got["w"], [want])

    def test_a_rate_too_large_overflows_to_null(self):
        rows = [(100, 3), (200, 5)]
        self.assertAlmostEqual(self.descend(rows, "0.01", 5)["w"][0] / 2.5e10, 1, places=1)
        got = self.descend(rows, "1e900", 10**18, status=1)
        self.assertEqual((got["outcome"], theta(got), got["cost"]), ("diverges", [None] * 2, None))

    def test_a_cost_that_barely_changes_is_not_convergence(self):
        for rows, alpha in (([(100, 3), (200, 5)], "1e-5"), (TIMESTAMPS, "1e-19")):
            got = self.descend(rows, alpha, 1000, status=1)
            self.assert_at(got, Problem(rows), Problem(rows).after([0, 0], Fraction(alpha), 1000))
            self.assertIn("Standardising",
                          self.words(rows, "descend", "--alpha", alpha, "--steps", 1000))

    def test_singular_data_ends_nearest_to_the_start(self):
        got = self.descend(CONSTANT_X, "0.5", 10**9, "--w", "-7.5", status=0)
        want = Problem(CONSTANT_X).minimiser([Fraction("-7.5"), 0])
        self.assert_at(got, Problem(CONSTANT_X), want)
        wide = [tuple(range(1, 10)), tuple(i * i % 5 for i in range(9))]
        got = self.descend(wide, "0.01", 10**9, "--w", "-1,2,0,0,5,0,0,1", status=0)
        self.assert_at(got, Problem(wide), Problem(wide).minimiser([-1, 2, 0, 0, 5, 0, 0, 1, 0]))

    def test_nothing_moves_when_the_hessian_is_zero(self):
        got = self.descend([(0, 1)], 1000, 5, "--no-intercept", "--w", 4, status=0)
        self.assertEqual((got["w"], got["steps_needed"], got["alpha_limit"]), ([4], 0, None))

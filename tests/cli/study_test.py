import itertools
from fractions import Fraction

from harness import CONSTANT_X, TIMESTAMPS, TWO_POINTS, CommandTest, theta
from oracle import Problem, nearest, random_problems, to_decimal


class Study(CommandTest):
    def assert_rates(self, got, problem):
        least, most = problem.extreme_eigenvalues()
        want = {"alpha_limit": 2 / most, "alpha_best": 2 / (least + most),
                "condition": most / least, "largest_eigenvalue": most, "smallest_eigenvalue": least}
        self.assertEqual({key: got[key] for key in want}, {k: nearest(v) for k, v in want.items()})

    def assert_slices(self, got, problem, span):
        for k, figures in enumerate(theta(got["slices"], problem.intercept)):
            curvature = problem.hessian[k][k]
            best = problem.c[k] / curvature if curvature else 0

            def cost(t):
                return nearest(problem.cost([t * (j == k) for j in range(problem.n)]))

            self.assertEqual(figures, {"critical_point": nearest(best) if curvature else None,
                                       "minimum": cost(best), "curvature": nearest(curvature),
                                       "cost_at_span": cost(best - span)})

    def assert_certificate(self, certificate, problem):
        d = [Fraction(value) for value in certificate["diagonal"]]
        u = [[Fraction(value) for value in row] for row in certificate["upper"]]
        each = range(problem.n)
        rebuilt = [[sum(u[k][i] * d[k] * u[k][j] for k in each) for j in each] for i in each]
        self.assertEqual(rebuilt, problem.hessian)
        self.assertEqual(sum(value > 0 for value in d), problem.rank)

    def test_random_problems_match_fractions_and_jacobi(self):
        for rows, problem in random_problems(seed=2, count=50):
            with self.subTest(rows=rows, flags=problem.flags):
                strict = problem.rank == problem.n
                got = self.answer(rows, "study", "--span", "2.5", "--exact", *problem.flags,
                                  status=int(not strict))
                self.assertEqual(got["strictly_convex"], strict)
                self.assert_rates(got, problem)
                self.assert_slices(got, problem, Fraction(5, 2))
                self.assert_certificate(got["exact"]["certificate"], problem)

    def test_momentum_limits_are_the_rounded_formulas(self):
        betas = itertools.cycle(["0", "0.9", "1/3", "0.5", "0." + "9" * 30])
        for (rows, problem), typed in zip(random_problems(seed=9, count=20), betas):
            with self.subTest(rows=rows, flags=problem.flags, beta=typed):
                got = self.answer(rows, "study", "--momentum", typed, *problem.flags)
                beta = to_decimal(Fraction(typed))
                limit = 2 * (1 + beta) / problem.extreme_eigenvalues()[1]
                self.assertEqual(got["momentum"],
                                 {"beta": nearest(beta), "alpha_limit": nearest(limit),
                                  "nesterov_alpha_limit": nearest(limit / (1 + 2 * beta))})

    def test_momentum_settles_just_below_its_limit_and_escapes_just_above(self):
        rows = [(1, 1, 1), (2, 3, 2), (4, 2, 3)]
        problem = Problem(rows, weighting="weights", ridge=2)
        got = self.answer(rows, "study", "--momentum", "0.9", *problem.flags)["momentum"]

        def last_gradient(alpha, nesterov):
            point, velocity = [0.0, 0.0], [0.0, 0.0]
            for _ in range(5000):
                gradient = problem.gradient(point)
                velocity = [0.9 * v + g for v, g in zip(velocity, gradient)]
                moves = [g + 0.9 * v if nesterov else v for v, g in zip(velocity, gradient)]
                point = [t - alpha * move for t, move in zip(point, moves)]
            return max(map(abs, gradient))

        for key, nesterov in (("alpha_limit", False), ("nesterov_alpha_limit", True)):
            self.assertLess(last_gradient(got[key] * 0.997, nesterov), 1e-6)
            self.assertGreater(last_gradient(got[key] * 1.003, nesterov), 1e6)

    def test_momentum_in_words(self):
        rows = [(-2, 1), (2, 5)]  # L = 4.
        self.assertIn("stable below 2(1+β)/L 0.75 by Nesterov's rule 2(1+β)/(1+2β)L 0.375",
                      self.words(rows, "study", "--momentum", "0.5"))
        self.assertIsNone(self.answer(rows, "study")["momentum"])
        self.assertIn("every rate is stable",
                      self.words([(0, 1)], "study", "--no-intercept", "--momentum", "0.5"))

    def test_hard_spectra(self):
        cases = {
            "timestamps": (TIMESTAMPS, 1),
            "a quartic in years": ([(2000 + i, i * i % 7) for i in range(9)], 4),
            "equal eigenvalues": ([(a, b, a + b) for a in (-1, 1) for b in (-1, 1)], 1),
            "nearly equal ones": ([(-1, 0), ("1." + "0" * 40 + "1", 1)], 1),
            "past the range of double": ([("1e200", 1), ("3e200", 2)], 1),
        }
        for name, (rows, degree) in cases.items():
            with self.subTest(name):
                problem = Problem(rows, degree)
                self.assert_rates(self.answer(rows, "study", *problem.flags), problem)

    def test_a_wide_design_with_known_eigenvalues(self):
        # 30 groups of one row: with an intercept, the eigenvalues are 0, 1/30 (29 times) and 31/30.
        rows = [[int(i == j) for j in range(30)] + [i * i % 7] for i in range(30)]
        got = self.answer(rows, "study", status=1)
        self.assertEqual([got[key] for key in ("alpha_limit", "alpha_best", "condition")],
                         [60 / 31, 60 / 32, 31])

    def test_a_limit_halfway_between_doubles_rounds_to_even(self):
        got = self.answer([("2e-12", 1), ("6e-12", 2)], "study", "--no-intercept")
        self.assertEqual(got["alpha_limit"], float(10**23))

    def test_a_zero_hessian_has_no_limit(self):
        got = self.answer([(0, 1), (0, 2)], "study", "--no-intercept", status=1)
        self.assertEqual((got["alpha_limit"], got["alpha_best"], got["slices"]["b"]), (None,) * 3)

    def test_the_variation_table(self):
        self.assertIn("J(b) at w = 0, where J″ = 1 b -46 4 54 J′(b) − 0 + "
                      "J(b) 1250.5 ↘ 0.5 ↗ 1250.5", self.words(TWO_POINTS, "study", status=0))
        self.assertIn("convex, but not strictly", self.words(CONSTANT_X, "study", status=1))

    def test_standardising_is_advised_only_where_it_helps(self):
        self.assertIn("from 1.25e+37 to 1,", self.words(TIMESTAMPS, "study"))
        self.assertNotIn("a different fit", self.words(TIMESTAMPS, "study"))
        self.assertIn("a different fit", self.words(TIMESTAMPS, "study", "--ridge", 1))
        twins = [(x, 100 * x + x % 2, x * x) for x in range(1, 9)]
        a, b = ([Fraction(8 * row[j] - sum(r[j] for r in twins)) for row in twins] for j in (0, 1))
        r = sum(p * q for p, q in zip(a, b)) / (sum(p * p for p in a) * sum(q * q for q in b))**0.5
        got = self.answer(twins, "study")["standardised"]["condition"]
        self.assertAlmostEqual(got / ((1 + r) / (1 - r)), 1, places=7)
        close = [(x, x + x % 2 / 64, x * x) for x in range(-3, 4)]
        self.assertIn("nearly dependent", self.words(close, "study"))

import random
import statistics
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


def noisy_rows(rng, columns=1, weighted=False, count=20):
    """Each x has one decimal place, and y is near a curve."""
    rows = []
    for _ in range(count):
        x = [Fraction(rng.randint(15, 240), 10) for _ in range(columns)]
        y = 40 + sum((j + 2) * v + v * v / 7 for j, v in enumerate(x)) + rng.randint(-9, 9)
        rows.append([*x, round(y, 2)] + [rng.randint(1, 5)] * weighted)
    return rows


def centred(x):
    return [v - statistics.mean(x) for v in x]


def standardised(x, deviation=statistics.pstdev):
    return [v / Fraction(deviation(x)) for v in centred(x)]


def min_max(x):
    return [(v - min(x)) / (max(x) - min(x)) for v in x]


def in_window(x):
    return [2 * v - 1 for v in min_max(x)]


class Causes(CommandTest):
    MODELS = [{}, {"degree": 3}, {"weighting": "weights"}, {"ridge": 30}, {"intercept": False},
              {"ridge": 30, "penalise_intercept": True}]

    def setUp(self):
        self.rng = random.Random(3)

    def table(self, columns=1, **model):
        return noisy_rows(self.rng, columns, "weighting" in model)

    def cause(self, rows, claim, *words, digits=8, statuses=(1,), **model):
        typed = [v if isinstance(v, str) else f"{float(v):.{digits - 1}e}" for v in claim]
        b = typed.pop() if model.get("intercept", True) else 0
        got = self.answer([[to_decimal(Fraction(v)) for v in row] for row in rows], "check",
                          "--w", ",".join(typed), "--b", b, *Problem(rows, **model).flags, *words)
        self.assertIn(["pass", "wrong"].index(got["verdict"]), statuses)
        self.assertEqual(got["cause"] is None, got["cause_id"] is None)
        return got["cause_id"]

    def cause_after(self, change, columns=1, **model):
        """Of the fit to a table in which each column of x was changed."""
        rows = self.table(columns, **model)
        changed = [change(x) if j < columns else x for j, x in enumerate(zip(*rows))]
        return self.cause(rows, Problem(list(zip(*changed)), **model).minimiser(), **model)

    def test_the_text_names_it_and_a_pass_has_none(self):
        self.assertIn("Likely cause: w and b have changed places.",
                      self.words(TWO_POINTS, "check", "--w", 1, "--b", 2, status=1))
        self.assertNotIn("cause", self.words(TWO_POINTS, "check", "--w", 7, "--b", 2, status=1))
        self.assertIsNone(self.cause(TWO_POINTS, [2, 1], statuses=[0]))

    def test_orders(self):
        for model in self.MODELS:
            with self.subTest(model):
                rows = self.table(3 // model.get("degree", 1), **model)
                fit = Problem(rows, **model).minimiser()
                orders = [(fit[2::-1] + fit[3:], "reverse-order")]
                if len(fit) == 4:
                    orders += [(fit[::-1], "reverse-order"),
                               ([fit[1], fit[0], fit[3], fit[2]], "reverse-order"),
                               (fit[3:] + fit[:3], "intercept-first"),
                               (fit[1:] + fit[:1], "intercept-last"),
                               ([fit[1], fit[0], *fit[2:]], None)]
                for claim, want in orders:
                    self.assertEqual(self.cause(rows, claim, digits=4, **model), want)

    def test_too_few_digits(self):
        self.assertEqual(self.cause(THIRDS, ["0.37", "0.1"]), "too-few-digits")
        self.assertEqual(self.cause(THIRDS, ["0.3667", "0.1"], "--digits", 9), "too-few-digits")
        self.assertIsNone(self.cause(THIRDS, ["0.36", "0.1"]))
        self.assertIsNone(self.cause(THIRDS, ["0.366666669999", "0.1"], "--digits", 11))
        # The fit without the ridge, which 1.667 also happens to round to.
        self.assertIsNone(self.cause(TWO_POINTS, ["2", "1"], ridge=1, penalise_intercept=True))

    def test_a_slope_rounded_before_the_intercept(self):
        for model in (m for m in self.MODELS if "intercept" not in m and "degree" not in m):
            with self.subTest(model):
                rows = self.table(2, **model)
                problem = Problem(rows, **model)
                w = problem.minimiser()[:-1]
                short = [round(v, 2) for v in w]
                b = -problem.gradient([*short, 0])[-1] / problem.hessian[-1][-1]
                for shown in ([f"{float(v):.2f}" for v in short], w):
                    self.assertEqual(self.cause(rows, [*shown, b], **model), "rounded-early")
                    self.assertIsNone(self.cause(rows, [*shown, b + Fraction(1, 999)], **model))

    def test_means_and_deviations(self):
        for model in ({}, {"columns": 3}, {"degree": 3}, {"columns": 2, "degree": 2},
                      {"columns": 2, "ridge": 30}):
            with self.subTest(model):
                self.assertEqual(self.cause_after(centred, **model), "x-centred")
                for deviation in (statistics.pstdev, statistics.stdev):
                    got = self.cause_after(lambda x: standardised(x, deviation), **model)
                    self.assertEqual(got, "x-standardised")
        got = self.cause_after(lambda x: [v / Fraction(statistics.stdev(x)) for v in x],
                               intercept=False)
        self.assertEqual(got, "x-standardised")

    def test_powers_that_were_standardised(self):
        rows = self.table()
        x, y = zip(*rows)
        fit = Problem(list(zip(standardised(x), standardised([v * v for v in x]), y))).minimiser()
        self.assertEqual(self.cause(rows, fit, degree=2), "x-standardised")

    def test_units(self):
        for model in ({}, {"columns": 2}, {"degree": 2}, {"weighting": "weights"},
                      {"intercept": False}):
            for factor, want in ((1000, "x-in-other-units"), (Fraction(1, 60), "x-in-other-units"),
                                 (Fraction("2.54"), "x-in-other-units"), (Fraction(1, 2), None)):
                with self.subTest(model, factor=factor):
                    got = self.cause_after(lambda x: [v * factor for v in x], **model)
                    self.assertEqual(got, want)
        self.assertIn("the fit on x1 / 1000.",
                      self.words(TWO_POINTS, "check", "--w", 2000, "--b", 1, status=1))

    def test_ranges(self):
        for model in ({}, {"degree": 2}, {"degree": 4}, {"weighting": "weights"}):
            with self.subTest(model):
                self.assertEqual(self.cause_after(min_max, **model), "x-min-max")
                self.assertEqual(self.cause_after(in_window, **model), "x-in-window")

    def test_a_rescaling_that_cannot_be_checked_has_no_cause(self):
        self.assertIsNone(self.cause_after(min_max, columns=2))
        self.assertIsNone(self.cause_after(min_max, ridge=30))
        self.assertIsNone(self.cause_after(standardised, intercept=False))
        self.assertIsNone(self.cause_after(lambda x: [(v - 12) / 3 for v in x]))
        self.assertIsNone(self.cause(CONSTANT_X, ["2.333", "0"]))

    def test_plainly_wrong_claims_have_no_cause(self):
        for model in self.MODELS:
            for columns, digits in ((1, 4), (1, 8), (2, 3), (2, 17)):
                rows = self.table(columns, **model)
                fit = Problem(rows, **model).minimiser()
                for claim in ([v * self.rng.uniform(1.1, 30) for v in fit], [-v for v in fit],
                              [fit[0] * 2, *fit[1:]], [*fit[:-1], fit[-1] + 7], [0] * len(fit)):
                    with self.subTest(model, claim=claim, digits=digits):
                        self.assertIsNone(self.cause(rows, claim, digits=digits, **model))

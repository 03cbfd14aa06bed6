"""Weighted fits agree with R's lm, and ridge with scikit-learn. The argument names the peer."""

import importlib.util
import itertools
import random
import shutil
import subprocess
import sys
import unittest

from harness import CommandTest, csv, theta

# For each file and formula, a line of the estimates, their errors, the residual SD and R².
LM = """
words <- matrix(commandArgs(TRUE), nrow = 3)
for (i in seq_len(ncol(words))) {
  table <- read.csv(words[1, i])
  if (words[3, i] == "sigma") table$u <- 1 / table$u^2
  fit <- summary(lm(as.formula(words[2, i]), table, weights = u))
  figures <- fit$coefficients
  last <- order(rownames(figures) == "(Intercept)")
  cat(sprintf("%.17g", c(figures[last, 1:2], fit$sigma, fit$r.squared)), "\\n")
}
"""


def tame_rows(rng, features, zeros):
    """Well conditioned, so that a peer's rounding stays far below the tolerance."""
    rows = []
    for i in range(rng.randint(12, 60)):
        x = [round(rng.gauss(1, 2), 3) for _ in range(features)]
        weight = 0 if zeros and i % 4 == 1 else round(rng.uniform(0.1, 5), 3)
        rows.append([*x, round(sum(x) + rng.gauss(3, 1), 3), weight])
    return rows


class PeerTest(CommandTest):
    def assert_close(self, ours, theirs):
        for a, b in zip(ours, theirs, strict=True):
            self.assertAlmostEqual(a, b, delta=1e-10 * abs(a))


class R(PeerTest):
    absent = shutil.which("Rscript") is None

    def test_weighted_lm(self):
        rng = random.Random(1)
        weightings = [("weights", False), ("weights", True), ("sigma", False)]
        answers, words = [], []
        for features, intercept, (weighting, zeros) in itertools.product(
                (1, 2, 5), (True, False), weightings):
            rows = tame_rows(rng, features, zeros)
            path = self.folder / f"{len(answers)}.csv"
            path.write_bytes(csv(rows, weighted=True))
            words += [path, "y ~ . - u" + " - 1" * (not intercept), weighting]
            got = self.answer(rows, "fit", f"--{weighting}", "u",
                              *["--no-intercept"] * (not intercept), status=0)
            answers.append([*theta(got, intercept), *theta(got["standard_errors"], intercept),
                            got["residual_sd"], got["r_squared"]])
        script = self.folder / "lm.R"
        script.write_text(LM)
        lines = subprocess.check_output(["Rscript", "--vanilla", script, *words], text=True)
        for ours, line in zip(answers, lines.splitlines(), strict=True):
            self.assert_close(ours, map(float, line.split()))


class ScikitLearn(PeerTest):
    absent = importlib.util.find_spec("sklearn") is None

    def test_ridge(self):
        from sklearn.linear_model import Ridge

        rng = random.Random(2)
        for features, intercept, weighted, ridge in itertools.product(
                (1, 4), (True, False), (True, False), (0.01, 1, 250)):
            with self.subTest(features=features, b=intercept, weighted=weighted, ridge=ridge):
                rows = tame_rows(rng, features, zeros=True)
                x, y = [row[:-2] for row in rows], [row[-2] for row in rows]
                u = [row[-1] for row in rows] if weighted else None
                peer = Ridge(alpha=ridge, fit_intercept=intercept).fit(x, y, sample_weight=u)
                flags = ["--weights", "u"] * weighted + ["--no-intercept"] * (not intercept)
                got = self.answer(rows if weighted else [row[:-1] for row in rows], "fit",
                                  "--ridge", ridge, *flags, status=0)
                self.assert_close(theta(got), [*peer.coef_, peer.intercept_])
                if intercept:  # Without one, scikit-learn still centres y for R².
                    self.assert_close([got["r_squared"]], [peer.score(x, y, sample_weight=u)])


if __name__ == "__main__":
    if {"R": R, "ScikitLearn": ScikitLearn}[sys.argv[1]].absent:
        print(f"skipped: {sys.argv[1]} is not installed")
        sys.exit(77)
    unittest.main()

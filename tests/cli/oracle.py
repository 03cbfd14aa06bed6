"""The same answers by other means: Python's fractions, and decimals of 640 digits."""

import decimal
import random
from decimal import Decimal
from fractions import Fraction

decimal.setcontext(decimal.Context(prec=640, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN))


def dot(a, b):
    return sum(x * y for x, y in zip(a, b))


def nearest(value):
    """The nearest double, or None where JSON has null."""
    try:
        result = float(value)
    except OverflowError:
        return None
    return result if abs(result) != float("inf") else None


def to_decimal(value):
    return Decimal(value.numerator) / value.denominator


def solve(matrix, right):
    """Gauss-Jordan: one solution of a consistent system, and the rank."""
    rows = [[*row, value] for row, value in zip(matrix, right)]
    pivots = []
    for column in range(len(matrix)):
        rank = len(pivots)
        found = next((i for i in range(rank, len(rows)) if rows[i][column]), None)
        if found is None:
            continue
        rows[rank], rows[found] = rows[found], rows[rank]
        top = [value / rows[rank][column] for value in rows[rank]]
        rows = [[a - row[column] * b for a, b in zip(row, top)] for row in rows]
        rows[rank] = top
        pivots.append(column)
    solution = [Fraction(0)] * len(matrix)
    for row, column in zip(rows, pivots):
        solution[column] = row[-1]
    return solution, len(pivots)


def product(a, b):
    return [[dot(row, column) for column in zip(*b)] for row in a]


def eigenvalues(matrix):
    """Jacobi's rotations, in ascending order."""
    a = [[to_decimal(value) for value in row] for row in matrix]
    n = len(a)
    while True:
        size, p, q = max([(abs(a[i][j]), i, j) for i in range(n) for j in range(i)] or [(0, 0, 0)])
        if size <= sum(a[i][i] for i in range(n)).scaleb(-500):
            return sorted(a[i][i] for i in range(n))
        ratio = (a[q][q] - a[p][p]) / (2 * a[p][q])
        t = Decimal(1).copy_sign(ratio) / (abs(ratio) + (ratio * ratio + 1).sqrt())
        c = 1 / (t * t + 1).sqrt()
        for _ in range(2):
            for row in a:
                row[p], row[q] = c * (row[p] - t * row[q]), c * (t * row[p] + row[q])
            a = [list(column) for column in zip(*a)]


class Problem:
    """Rows are (x..., y), or (x..., y, u) with a weighting of "weights" or "sigma".

    `copies` says how often each row is in the table, which keeps a long table quick to solve.
    """

    def __init__(self, rows, degree=1, intercept=True, weighting=None, ridge=0,
                 penalise_intercept=False, copies=None):
        rows = [[Fraction(value) for value in row] for row in rows]
        copies = copies or [1] * len(rows)
        weights = [row.pop() if weighting else 1 for row in rows]
        if weighting == "sigma":
            weights = [Fraction(float(1 / sigma**2)) for sigma in weights]
        self.intercept, self.ridge = intercept, Fraction(ridge)
        self.u = [weight * count for weight, count in zip(weights, copies)]
        self.total = sum(self.u)
        self.y = [row[-1] for row in rows]
        self.z = [
            [x**p for x in row[:-1] for p in range(1, degree + 1)] + [Fraction(1)] * intercept
            for row in rows
        ]
        self.m = sum(count for weight, count in zip(weights, copies) if weight)
        self.weightless = sum(copies) - self.m
        self.n = len(self.z[0])
        self.penalised = self.n - (intercept and not penalise_intercept)
        columns = list(zip(*self.z))
        self.hessian = [[self.mean_product(a, b) for b in columns] for a in columns]
        for k in range(self.penalised):
            self.hessian[k][k] += self.ridge / self.total
        self.c = [self.mean_product(a, self.y) for a in columns]
        self.rank = solve(self.hessian, self.c)[1]
        self.flags = ["--degree", degree] + ["--no-intercept"] * (not intercept)
        self.flags += [f"--{weighting}", "u"] * bool(weighting) + ["--ridge", ridge] * bool(ridge)
        self.flags += ["--penalise-intercept"] * penalise_intercept

    def mean_product(self, a, b):
        return sum(u * p * q for u, p, q in zip(self.u, a, b)) / self.total

    def mean_square_error(self, theta):
        residuals = [dot(z, theta) - y for z, y in zip(self.z, self.y)]
        return self.mean_product(residuals, residuals)

    def cost(self, theta):
        penalty = self.ridge * sum(t * t for t in theta[:self.penalised])
        return (self.mean_square_error(theta) + penalty / self.total) / 2

    def gradient(self, theta):
        return [dot(row, theta) - c for row, c in zip(self.hessian, self.c)]

    def minimiser(self, start=None):
        """The one nearest to the start: it differs from it by something of the form H u."""
        if self.rank == self.n:
            return solve(self.hessian, self.c)[0]
        start = start or [0] * self.n
        u = solve(product(self.hessian, self.hessian), self.gradient(start))[0]
        return [s - dot(row, u) for s, row in zip(start, self.hessian)]

    def r_squared(self):
        mean = dot(self.u, self.y) / self.total if self.intercept else 0
        centred = [y - mean for y in self.y]
        spread = self.mean_product(centred, centred)
        return nearest(1 - self.mean_square_error(self.minimiser()) / spread) if spread else None

    def residual_variance(self):
        if self.ridge or self.m == self.rank:
            return None
        return self.total * self.mean_square_error(self.minimiser()) / (self.m - self.rank)

    def residual_sd(self):
        variance = self.residual_variance()
        return None if variance is None else nearest(to_decimal(variance).sqrt())

    def standard_errors(self):
        variance = self.residual_variance()
        if variance is None or self.rank < self.n:
            return [None] * self.n
        units = [[Fraction(i == k) for i in range(self.n)] for k in range(self.n)]
        inverse = [solve(self.hessian, unit)[0][k] for k, unit in enumerate(units)]
        return [nearest(to_decimal(variance * entry / self.total).sqrt()) for entry in inverse]

    def extreme_eigenvalues(self):
        values = eigenvalues(self.hessian)
        return values[self.n - self.rank], values[-1]

    def step(self, theta, alpha):
        return [t - alpha * g for t, g in zip(theta, self.gradient(theta))]

    def after(self, start, alpha, steps):
        """Powers of the step, as a matrix that acts on (theta, 1)."""
        matrix = [
            [to_decimal((i == j) - alpha * h) for j, h in enumerate(row)] + [to_decimal(alpha * c)]
            for i, (row, c) in enumerate(zip(self.hessian, self.c))
        ] + [[0] * self.n + [1]]
        point = [to_decimal(Fraction(value)) for value in start] + [1]
        while steps:
            if steps % 2:
                point = [dot(row, point) for row in matrix]
            matrix, steps = product(matrix, matrix), steps // 2
        return [Fraction(value) for value in point[:-1]]

    def tolerances(self, target, digits):
        result = []
        for k, value in enumerate(target):
            size = to_decimal(abs(value))
            if value == 0:
                squares = (self.mean_product(self.y, self.y) or 1) / (self.hessian[k][k] or 1)
                size = to_decimal(Fraction(squares)).sqrt()
            result.append(Fraction(10) ** (size.adjusted() + 1 - digits) / 2)
        return result

    def judge(self, start, digits):
        """A function that says whether a point has the digits of where descent ends."""
        target = self.minimiser(start)
        margins = self.tolerances(target, digits)
        return lambda point: all(abs(p - t) <= e for p, t, e in zip(point, target, margins))


def random_rows(rng):
    """Well and badly scaled, singular, with zero columns, with one row; and a degree to suit."""
    features = rng.randint(1, 3)
    shapes = [(rng.choice([0, 0, 0, 1000, 10**9]), rng.choice([0, 0, -2, -12, 6]))
              for _ in range(features + 1)]
    rows = [[Decimal(offset + rng.randint(-30, 30)).scaleb(power) for offset, power in shapes]
            for _ in range(rng.choice([1, 2, 5, 5, 9, 9]))]
    twist = rng.choice(["none", "none", "none", "copy", "zero", "perfect"])
    for row in rows:
        if twist == "perfect":
            row[-1] = 3 * row[0]
        elif twist != "none" and features > 1:
            row[1] = 2 * row[0] if twist == "copy" else 0
    return rows, rng.choice([1, 1, 2, 3]) if features == 1 else 1


def random_weights(rng, count, zeros):
    """Whole, fractional, long or widely spread. At least one is not zero."""
    digits, powers = rng.choice([(1, [0]), (4, [-4]), (17, [-17]), (30, [-28]), (2, range(-9, 9))])
    weights = [Decimal(rng.randrange(1, 10**digits)).scaleb(rng.choice(powers))
               for _ in range(count)]
    for i in rng.sample(range(count), rng.randrange(count) // 2 if zeros else 0):
        weights[i] = 0
    return weights


def random_model(rng, rows, degree, intercept):
    """Weights, a ridge or both."""
    weighting = rng.choice([None, "weights", "weights", "sigma"])
    ridge = rng.choice(["1", "0.37", "2/7", "1e-15", "4e9"] + [0] * 7 * bool(weighting))
    if weighting:
        weights = random_weights(rng, len(rows), zeros=weighting == "weights")
        rows = [[*row, weight] for row, weight in zip(rows, weights)]
    penalise_intercept = bool(ridge) and intercept and rng.random() < 0.4
    return rows, Problem(rows, degree, intercept, weighting, ridge, penalise_intercept)


def random_problems(seed, count):
    """Rows and their Problem: `count` ordinary ones, then as many with weights or a ridge."""
    rng = random.Random(seed)
    for i in range(2 * count):
        rows, degree = random_rows(rng)
        intercept = rng.random() < 0.75
        if i < count:
            problem = Problem(rows, degree, intercept)
        else:
            rows, problem = random_model(rng, rows, degree, intercept)
        if problem.rank:
            yield rows, problem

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
    def __init__(self, rows, degree=1, intercept=True):
        rows = [[Fraction(value) for value in row] for row in rows]
        self.intercept = intercept
        self.y = [row[-1] for row in rows]
        self.z = [
            [x**p for x in row[:-1] for p in range(1, degree + 1)] + [Fraction(1)] * intercept
            for row in rows
        ]
        self.m, self.n = len(rows), len(self.z[0])
        columns = list(zip(*self.z))
        self.hessian = [[dot(a, b) / self.m for b in columns] for a in columns]
        self.c = [dot(a, self.y) / self.m for a in columns]
        self.rank = solve(self.hessian, self.c)[1]
        self.flags = ["--degree", degree] + ["--no-intercept"] * (not intercept)

    def cost(self, theta):
        return sum((dot(z, theta) - y) ** 2 for z, y in zip(self.z, self.y)) / (2 * self.m)

    def gradient(self, theta):
        return [dot(row, theta) - c for row, c in zip(self.hessian, self.c)]

    def minimiser(self, start=None):
        """The one nearest to the start: it differs from it by something of the form H u."""
        if self.rank == self.n:
            return solve(self.hessian, self.c)[0]
        start = start or [0] * self.n
        u = solve(product(self.hessian, self.hessian), self.gradient(start))[0]
        return [s - dot(row, u) for s, row in zip(start, self.hessian)]

    def standard_errors(self):
        variance = 2 * self.cost(self.minimiser()) / (self.m - self.n)
        units = [[Fraction(i == k) for i in range(self.n)] for k in range(self.n)]
        inverse = [solve(self.hessian, unit)[0][k] for k, unit in enumerate(units)]
        return [nearest(to_decimal(variance * entry).sqrt()) for entry in inverse]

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
                squares = (dot(self.y, self.y) or self.m) / (self.hessian[k][k] * self.m or self.m)
                size = to_decimal(Fraction(squares)).sqrt()
            result.append(Fraction(10) ** (size.adjusted() + 1 - digits) / 2)
        return result

    def judge(self, start, digits):
        """A function that says whether a point has the digits of where descent ends."""
        target = self.minimiser(start)
        margins = self.tolerances(target, digits)
        return lambda point: all(abs(p - t) <= e for p, t, e in zip(point, target, margins))


def random_problems(seed, count):
    """Rows and their Problem: well and badly scaled, singular, with zero columns, with one row."""
    rng = random.Random(seed)
    for _ in range(count):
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
        degree = rng.choice([1, 1, 2, 3]) if features == 1 else 1
        problem = Problem(rows, degree, intercept=rng.random() < 0.75)
        if problem.rank:
            yield rows, problem

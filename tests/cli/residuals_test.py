"""The worst rows of a fit, against residuals worked out in fractions."""

import os
import random
from fractions import Fraction

from harness import CommandTest, csv, lsqed, strict_json
from oracle import nearest


def noisy(count, seed=1):
    draw = random.Random(seed).randrange
    return [(f"{draw(-999, 999)}e-1", f"{draw(10**6)}e-3", draw(4)) for _ in range(count)]


def worst(answer, rows, lines, degree=1, weight=lambda row: 1, value=Fraction):
    """`answer` has the exact coefficients, which the tests of fit check."""
    w, b = [Fraction(v) for v in answer["exact"]["w"]], Fraction(answer["exact"]["b"])
    ranked = []
    for line, row in zip(lines, rows):
        residual = value(row[1]) - b - sum(w[k] * value(row[0]) ** (k + 1) for k in range(degree))
        if weight(row) != 0:
            ranked.append((-weight(row) * residual**2, line, residual))
    return [{"line": line, "residual": nearest(r)} for _, line, r in sorted(ranked)[:10]]


class Residuals(CommandTest):
    def listed(self, table, *words, file="-"):
        done = lsqed("fit", file, "--x", "x1", "--y", "y", "--residuals", "--exact", "--json",
                     *words, input=table)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return strict_json(done.stdout)

    def test_every_model(self):
        rows = noisy(200)
        cases = [([], {}), (["--degree", 3], {"degree": 3}), (["--no-intercept"], {}),
                 (["--ridge", 1000], {}), (["--weights", "u"], {"weight": lambda row: row[2]}),
                 (["--as", "double"], {"value": lambda text: Fraction(float(text))})]
        for words, model in cases:
            with self.subTest(words=words):
                got = self.listed(csv(rows, weighted=True), *words)
                self.assertEqual(got["worst"], worst(got, rows, range(2, 202), **model))
        rows = [(x, y, u + 1) for x, y, u in rows]
        got = self.listed(csv(rows, weighted=True), "--sigma", "u")
        self.assertEqual(got["worst"], worst(got, rows, range(2, 202),
                                             weight=lambda row: Fraction(1 / row[2] ** 2)))

    def test_where_doubles_cannot_tell_the_rows_apart(self):
        draw = random.Random(2).randrange
        tables = [[(10**18 + i, 2 * 10**18 + 2 * i + draw(9)) for i in range(60)],
                  [(f"{draw(1, 99)}e400", f"{draw(99)}e-200") for _ in range(30)],
                  [(i, 2 * i) for i in range(1, 30)], [(7, i % 2) for i in range(30)]]
        for rows in tables:
            got = self.listed(csv(rows))
            self.assertEqual(got["worst"], worst(got, rows, range(2, 99)))

    def test_lines_count_whatever_was_passed_over(self):
        table = (b'Log\r\nx1,y,why\r\ns,m,\r\n1,2,"a\r\nb"\r\n\r\n# c\r\n2,NA,\r\n3,9,\r\n'
                 b"9,9,\r\n4,4,\r\n")
        got = self.listed(table, "--drop-missing", "--skip", 10)
        self.assertEqual(got["worst"], worst(got, [(1, 2), (3, 9), (4, 4)], [4, 9, 11]))

    def test_a_long_pipe_and_a_file_agree(self):
        rows = [(i, 3 * i + i % 7) for i in range(400_000)]
        rows[123_456], rows[399_000] = (123_456, "-99.99"), (399_000, 0)
        file = self.folder / "long.csv"
        file.write_bytes(csv(rows))
        piped = self.listed(file.read_bytes())
        self.assertEqual([row["line"] for row in piped["worst"][:2]], [399_002, 123_458])
        self.assertEqual(self.listed(b"", file=file), piped)

    def test_a_pipe_needs_room_for_its_copy_and_leaves_none(self):
        table = csv([(1, 2), (2, 5), (3, 6)])
        words = ["fit", "-", "--residuals"]
        done = lsqed(*words, input=table, env={**os.environ, "TMPDIR": str(self.folder)})
        self.assertRegex(done.stdout.decode(), r"residual\n +3 +5 +4\.3+ +0\.6+\n")
        self.assertEqual(os.listdir(self.folder), [])
        nowhere = {**os.environ, "TMPDIR": str(self.folder / "none")}
        self.assert_refused(lsqed(*words, input=table, env=nowhere), "TMPDIR")

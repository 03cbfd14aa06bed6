import re
from html.parser import HTMLParser

from harness import CONSTANT_X, TIMESTAMPS, TWO_POINTS, CommandTest, lsqed
from oracle import Problem, random_problems


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(html.decode())

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data + "\n"

    def plots(self):
        return [a["aria-label"] for _, a in self.elements if a.get("role") == "img"]

    def of_class(self, name):
        return [a for _, a in self.elements if a.get("class") == name]


class Html(CommandTest):
    def page(self, rows, *words):
        html = self.run_on(rows, *words, "--html", "-").stdout
        self.assertNotRegex(html, rb"(?i)\b(nan|inf)\b|https?:|<script|src=|href=|url\(")
        return Page(html)

    def test_it_has_every_plot(self):
        for words in (["study"], ["descend", "--alpha", "0.1", "--steps", "1e9"]):
            self.assertEqual(self.page(TWO_POINTS, *words).plots(), [
                "The data and the fit", "The residuals", "J as a surface",
                "Contours of J with the descent path", "Cost against step",
                "J(w)", "J′(w)", "J(b)", "J′(b)"])

    def test_residuals_are_drawn_to_scale_and_the_worst_is_named(self):
        page = self.page([(1, 0), (2, 0), (3, 5), (4, 0), (5, 0)], "study")
        zero = float(page.of_class("zero")[0]["points"].split(",")[-1])
        heights = [zero - float(a["cy"]) for a in page.of_class("miss")]
        for height, residual in zip(heights, [-1, -1, 4, -1, -1], strict=True):
            self.assertAlmostEqual(4 * height / heights[2], residual, delta=0.01)
        self.assertIn("is on line 4.", page.text)
        perfect = [("0.1", "0.3"), ("0.2", "0.6"), ("0.7", "2.1")]
        self.assertIn("These rows lie on the fit", self.page(perfect, "study").text)

    def test_timestamps_are_spread_out_and_lie_on_their_line(self):
        page = self.page(TIMESTAMPS, "study")
        dots = [(float(a["cx"]), float(a["cy"])) for a in page.of_class("row")]
        self.assertGreater(dots[2][0] - dots[0][0], 250)
        line = re.findall(r"(\S+),(\S+)", page.of_class("curve")[0]["points"])
        for x, y in dots:
            self.assertLess(min(abs(x - float(a)) + abs(y - float(b)) for a, b in line), 1)
        self.assertIn("x1 − 1700000000", page.text)

    def test_a_dot_has_the_area_of_its_weight_and_none_for_zero(self):
        rows = [(1, 1, 1), (2, 3, 4), (3, 900, 0), (4, 2, 4)]
        for words in (["study"], ["descend", "--alpha", "0.1", "--steps", 9]):
            page = self.page(rows, *words, "--weights", "u")
            light, *heavy = (float(a["r"]) for a in page.of_class("row"))
            self.assertEqual(heavy, [2 * light] * 2)
            self.assertIn("weighted by u: 3 rows and 1 of weight 0", page.text)
        dots = self.page([(1, 1, 2), (2, 3, 1)], "study", "--sigma", "u").of_class("row")
        self.assertEqual(2 * float(dots[0]["r"]), float(dots[1]["r"]))

    def test_the_line_is_that_of_the_model(self):
        rows = [(0, 0, 1), (1, 3, 2), (4, 4, 3)]
        problem = Problem(rows, weighting="weights", ridge=9)
        page = self.page(rows, "study", *problem.flags)
        (left, bottom), _, (right, top) = ((float(a["cx"]), float(a["cy"]))
                                           for a in page.of_class("row"))
        w, b = problem.minimiser()
        line = re.findall(r"(\S+),(\S+)", page.of_class("curve")[0]["points"])
        self.assertGreater(len(line), 100)
        for across, up in line:
            x = 4 * (float(across) - left) / (right - left)
            self.assertAlmostEqual(4 * (float(up) - bottom) / (top - bottom), w * x + b, delta=0.01)
        self.assertIn("with the ridge fit", page.text)

    def test_degenerate_problems_still_draw(self):
        cases = [(rows, problem.flags) for rows, problem in random_problems(seed=6, count=15)]
        cases += [(CONSTANT_X, []), ([(0, 0)], []), ([(0, 1)], ["--no-intercept"]),
                  ([("1e400", "1e-400"), ("3e400", 0)], []), ([("-1e308", 1), ("1e308", 2)], [])]
        cases += [([(1, 1, "1e400"), (2, 3, "1e-400"), (4, 2, 1)], ["--weights", "u"]),
                  (CONSTANT_X, ["--ridge", "1e900"]), (CONSTANT_X, ["--ridge", "1e-900"])]
        for rows, flags in cases:
            for words in (["study"], ["descend", "--alpha", 3, "--steps", "1e18"],
                          ["descend", "--alpha", "1e-40", "--steps", 0]):
                with self.subTest(rows=rows, words=words + flags):
                    self.assertIn("Cost against step", self.page(rows, *words, *flags).text)

    def test_names_stay_text(self):
        names = "<script>f()</script>,</title><img src=x>'&amp;"
        page = Page(lsqed("study", "-", "--html", "-",
                          input=names.encode() + b"\xff\n1,3\n2,5\n").stdout)
        self.assertFalse({"script", "img"} & {tag for tag, _ in page.elements})
        self.assertIn("</title><img src=x>'&amp;\\xff against <script>f()</script>", page.text)

"""What the command says of the table that it read, and of the memory that it needs."""

import random
import resource
from pathlib import Path

from harness import CommandTest, csv, lsqed, strict_json

SENTINEL = [(2001, 370), (2002, 372), (2003, 374), (2004, "-99.990")]
FILES = Path(__file__).parent.parent / "table" / "files"

# A file, its options, and its exact w with something that the output must say.
READ = [
    ("booleans.csv", "", "7/2", "read member as 1 for true"),
    ("comment_header.txt", "--x 1 --y 2", "15/7", "column 2 against column 1"),
    ("dates.csv", "", "-1", "read date as days since 1970-01-01"),
    ("dates.csv", "--seconds", "-1/86400", "read date as seconds since 1970-01-01"),
    ("eclipse.csv", "", "11/10", "kept 2 rows labelled as a total"),
    ("labview.lvm", "--x Volts --y Lux", "15/7", "leave off the last column, Comment"),
    ("markdown.md", "", "97/50", "skipped line 2 (ruled)"),
    ("mean_sd.csv", "--skip 6-", "183/100", "skipped lines 6 and 7 (as asked)"),
    ("octave.txt", "", "97/50", "column 2 against column 1"),
    ("one_column.csv", "--separator comma", "35", "skipped line 1 (above the table)"),
    ("quoted_list.csv", "--x size --y price", "324/107", "price against size"),
    ("rating.csv", "", "7/5", "4 rows"),
    ("sentinel.csv", "--missing=-99.99 --drop-missing", "2", "after dropping 1"),
    ("short_header.txt", "", "-3984923/49325000", "left out column 1"),
    ("stars.csv", "--drop-missing", "1/20", "after dropping 1"),
    ("station.txt", "--x yyyy --y tmax", "1/4", "ignored a note at the end of line 6"),
    ("subtotals.csv", "--skip 4,7", "183/100", "4 rows"),
    ("total_missing.csv", "--drop-missing --skip 7", "97/50", "4 rows"),
    ("units_rows.dat", "--x volts --y temp", "15/7", "lines 3 and 4 (units)"),
    ("units_rows.dat", "--x 2 --y 3", "15/7", "temp against volts"),
]

REFUSED = [
    ("comment_header.txt", "--x 1 --y mean", "no column"),
    ("mean_sd.csv", "", "line 6: this looks like a totals row"),
    ("one_column.csv", "", "ambiguous"),
    ("sheet_error.csv", "", "spreadsheet error"),
    ("subtotals.csv", "", "line 4: this looks like a totals row"),
    ("total_missing.csv", "--drop-missing", "totals row"),
    ("total_zero_first.csv", "", "totals row"),
    ("dates.csv", "--separator ab", "--separator needs one"),
    ("dates.csv", "--header first", "--header"),
    ("dates.csv", "--header none", "line 1"),
]


class Tables(CommandTest):
    def test_exports_are_read_and_the_output_says_how(self):
        for name, options, w, remark in READ:
            with self.subTest(name=name, options=options):
                words = ["fit", FILES / name, *options.split()]
                got = strict_json(lsqed(*words, "--exact", "--json").stdout)
                self.assertEqual(got["exact"]["w"], [w])
                self.assertIn(remark, " ".join(lsqed(*words).stdout.decode().split()))

    def test_doubtful_exports_are_refused(self):
        for name, options, reason in REFUSED:
            with self.subTest(name=name, options=options):
                self.assert_refused(lsqed("fit", FILES / name, *options.split()), reason)

    def test_json_says_what_was_skipped_and_converted(self):
        words = ["fit", FILES / "units_rows.dat", "--x", "timestamp", "--y", "temp", "--json"]
        got = strict_json(lsqed(*words).stdout)
        self.assertEqual(got["skipped"], [{"reason": "title", "lines": 1, "first": 1, "last": 1},
                                          {"reason": "units", "lines": 2, "first": 3, "last": 4}])
        self.assertEqual([(c["column"], c["as"]) for c in got["converted"]],
                         [("TIMESTAMP", "seconds")])
        self.assertEqual(got["w"], [1 / 120])

    def test_a_code_is_missing_only_when_it_is_named(self):
        self.assertEqual(self.answer(SENTINEL, "fit")["w"], [-140.797])
        for option in (["--missing=-99.99"], ["--missing", "-1,-99.99"]):
            got = self.answer(SENTINEL, "fit", *option, "--drop-missing")
            self.assertEqual((got["w"], got["dropped_rows"]), ([2], 1))
        self.assert_refused(lsqed("fit", "-", "--missing=-99.99", input=csv(SENTINEL)),
                            "line 5, column 2 (y): the value is missing")

    def test_it_says_that_an_index_was_left_out(self):
        rows = b"0,1,2,3\n1,2,4,1\n2,3,7,9\n3,7,7,4\n4,1,0,0\n"
        words = ["fit", "-", "--x", "all", "--y", "y"]
        for header, x, left_out in [(b",a,b,y\n", ["a", "b"], ["column 1"]),
                                    (b"i,a,b,y\n", ["i", "a", "b"], [])]:
            got = strict_json(lsqed(*words, "--json", input=header + rows).stdout)
            self.assertEqual((got["x"], got["left_out"]), (x, left_out))
            said = b"left out column 1, an index" in lsqed(*words, input=header + rows).stdout
            self.assertEqual(said, bool(left_out))

    def test_it_says_that_a_row_was_commented_out(self):
        rows = [(1, 3), ("#2", 9), (3, 7), (4, 9)]
        self.assertIn("3 rows; skipped 1 row marked with #", self.words(rows, "fit"))
        self.assertEqual(self.answer(rows, "fit")["commented_rows"], 1)

    def test_running_out_of_memory_is_an_error(self):
        def limited():
            resource.setrlimit(resource.RLIMIT_AS, (40 << 20, 40 << 20))

        if lsqed("--version", preexec_fn=limited).returncode != 0:
            self.skipTest("a sanitizer needs more memory than this just to start")
        draw = random.Random(1).randrange
        table = csv([[draw(10**900) for _ in range(9)] for _ in range(3)])
        words = ["fit", "-", "--x", "all", "--y", "y"]
        self.assert_refused(lsqed(*words, "--degree", 30, input=table, preexec_fn=limited),
                            "out of memory")
        self.assertEqual(lsqed("fit", "-", input=csv(SENTINEL), preexec_fn=limited).returncode, 0)

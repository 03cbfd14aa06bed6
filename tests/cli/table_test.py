"""What the command says of the table that it read, and of the memory that it needs."""

import random
import resource

from harness import CommandTest, csv, lsqed, strict_json

SENTINEL = [(2001, 370), (2002, 372), (2003, 374), (2004, "-99.990")]


class Tables(CommandTest):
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

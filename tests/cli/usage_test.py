import contextlib
import fcntl
import os
import pty
import resource
import subprocess
import time

from harness import LSQED, TWO_POINTS, CommandTest, csv, lsqed, strict_json

COMMANDS = (["fit"], ["study"], ["descend", "--alpha", "0.1", "--steps", "12345"],
            ["check", "--w", "2.5", "--b", "1"])

# From 1e-990 to 1e990, so that each exact power has thousands of digits.
SPANNING = "".join(f"1.{k}e{k * 33 - 990},{k % 7}\n" for k in range(61)).encode()


class Usage(CommandTest):
    def test_help_and_version(self):
        self.assertRegex(lsqed("--version").stdout, rb"\Alsqed \d+\.\d+\.\d+\n\Z")
        for words in ([], ["fit"], ["study"], ["descend"], ["check"]):
            done = lsqed(*words, "--help")
            self.assertEqual(done.returncode, 0)
            self.assertIn(" ".join(["Examples:\n  lsqed", *words]), done.stdout.decode())

    def test_bad_usage_is_refused_with_its_reason(self):
        descend = "descend - --alpha 0.1 --steps"
        for line, reason in (
            ("", "--help"),
            ("fitt -", 'no command "fitt"'),
            ("fit", "FILE"),
            ("fit - --wat", "--wat"),
            ("fit - --as half", "decimal, double, float"),
            ("fit - --degree 0", "--degree"),
            ("fit absent.csv", "absent.csv"),
            ("study - --span 0", "--span needs a number above zero"),
            ("descend - --steps 1", "--alpha"),
            ("descend - --steps 1 --alpha -1", "above zero"),
            ("descend - --steps 1 --alpha 1/0", "above zero"),
            ("descend - --steps 1 --alpha nan", "--alpha"),
            ("descend - --steps 1 --alpha 1e999999999", "--alpha"),
            (f"{descend} -1", "whole number"),
            (f"{descend} 1.5", "whole number"),
            (f"{descend} 1e19", "whole number"),
            (f"{descend} 1 --digits 0", "--digits"),
            (f"{descend} 1 --w 1,2", "2 values, but the model has 1 weight"),
            (f"{descend} 1 --w 1,", "--w"),
            (f"{descend} 1 --b 1 --no-intercept", "--no-intercept"),
            ("check - --w 1", "--b"),
            ("study - --json --html -", "standard output"),
        ):
            with self.subTest(line):
                done = lsqed(*line.split(), input=csv(TWO_POINTS), cwd=self.folder)
                self.assert_refused(done, reason)

    def test_an_empty_column_is_not_the_default(self):
        for option in ("--x", "--y"):
            self.assert_refused(lsqed("fit", "-", option, "", input=csv(TWO_POINTS)),
                                f"{option}: it needs a column")

    def test_a_comma_decimal_locale_changes_nothing(self):
        if b"de_DE.utf8" not in subprocess.run(["locale", "-a"], capture_output=True).stdout:
            self.skipTest("the locale de_DE is not installed")
        table = csv([("1.5", "3000.25"), ("2.5", "5.125"), ("4", "7")])
        for words in (*COMMANDS, ["fit", "--json"], ["study", "--html", "-"]):
            plain, german = (lsqed(*words, "-", input=table, env={**os.environ, "LC_ALL": name})
                             for name in ("C", "de_DE.utf8"))
            self.assertIn(b".", plain.stdout)
            self.assertEqual(plain.stdout, german.stdout)

    def test_names_stay_text(self):
        table = b'\x1b[2J\\\xe9,"a""\xe2\x80\xae\xc2\x9b\xe6\x97\xa5"\n1,3\n2,5\n'
        for words in COMMANDS:
            shown = lsqed(*words, "-", input=table).stdout.decode()
            self.assertIn('a"\\u202e\\u009b日 against \\x1b[2J\\\\xe9', shown)
            self.assertNotIn("\x1b", shown)
            got = strict_json(lsqed(*words, "-", "--json", input=table).stdout)
            self.assertEqual((got["x"], got["y"]), (["\x1b[2J\\\ufffd"], 'a"\u202e\x9b日'))
        self.assert_refused(lsqed("fit", "-", "--x", "\x1b[2J", input=table), "\\x1b[2J")

    def test_progress_shows_on_a_terminal_only(self):
        def slow_read(stderr):
            with subprocess.Popen([LSQED, "fit", "-"], stdin=subprocess.PIPE, stderr=stderr,
                                  stdout=subprocess.DEVNULL) as run:
                rows = b"1,2\n2,3\n" * 1_000_000
                run.stdin.write(rows)
                time.sleep(0.6)
                return run.communicate(rows)[1]

        screen, terminal = pty.openpty()
        slow_read(terminal)
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):  # How a terminal says that it has no more.
            while more := os.read(screen, 65536):
                shown += more
        self.assertRegex(shown, rb"\A\rreading: \d+ MB.*\r\x1b\[K\Z")
        os.close(screen)
        self.assertEqual(slow_read(subprocess.PIPE), b"")

    def test_a_long_solve_shows_on_a_terminal(self):
        screen, terminal = pty.openpty()
        with subprocess.Popen([LSQED, "fit", "-", "--degree", "20"], stdin=subprocess.PIPE,
                              stderr=terminal, stdout=subprocess.DEVNULL) as run:
            os.close(terminal)
            run.stdin.write(SPANNING)
            run.stdin.close()
            shown = b""
            with contextlib.suppress(OSError):
                while b"solving: 1 s" not in shown:
                    shown += os.read(screen, 65536)
            run.kill()
        os.close(screen)
        self.assertIn(b"\rsolving: 1 s", shown)

    def test_a_solve_that_would_not_end_is_refused(self):
        for command in COMMANDS[:2]:
            done = lsqed(*command, "-", "--degree", "30", input=SPANNING)
            self.assert_refused(done, "would take ten minutes or more")


class Output(CommandTest):
    def setUp(self):
        super().setUp()
        self.table, self.page = self.folder / "table.csv", self.folder / "page.html"
        self.table.write_bytes(csv(TWO_POINTS))

    def study(self, out, **options):
        return lsqed("study", self.table, "--html", out, **options)

    def test_a_failed_write_leaves_the_earlier_file_whole(self):
        def small_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        self.page.write_text("earlier")
        self.assert_refused(self.study(self.page, preexec_fn=small_disk), "cannot write")
        self.assertEqual(self.page.read_text(), "earlier")
        self.assertEqual(set(self.folder.iterdir()), {self.page, self.table})
        self.assert_refused(self.study(self.folder / "absent" / "page.html"), "cannot write")
        self.assert_refused(self.study(self.folder), "cannot write")

    def test_a_closed_pipe_is_an_error(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.assert_refused(lsqed("fit", self.table, stdout=writer), "standard output")
        os.close(writer)

    def test_links_and_modes_survive(self):
        link = self.folder / "link.html"
        link.symlink_to(self.page.name)
        self.assertEqual(self.study(link).returncode, 0)
        self.page.chmod(0o600)
        self.assertEqual(self.study(link).returncode, 0)
        self.assertTrue(link.is_symlink())
        self.assertEqual(self.page.stat().st_mode & 0o777, 0o600)

    def test_the_owner_survives(self):
        if os.geteuid() != 0:
            self.skipTest("only root can give a file away")
        self.page.write_text("earlier")
        os.chown(self.page, 1234, 5678)
        self.assertEqual(self.study(self.page).returncode, 0)
        self.assertEqual((self.page.stat().st_uid, self.page.stat().st_gid), (1234, 5678))

    def test_a_link_that_the_system_will_not_follow_is_refused(self):
        # Each of these takes two of the forty links that one look-up may follow.
        (self.folder / "here").symlink_to(".")
        self.page.write_text("earlier")
        link = self.page
        for count in range(30):
            link, before = self.folder / f"link{count}", link
            link.symlink_to(self.folder / "here" / before.name)
        self.assert_refused(self.study(link), "cannot write")
        self.assertEqual(self.page.read_text(), "earlier")

    def test_an_open_descriptor_is_appended_to(self):
        self.page.write_text("earlier")
        with self.page.open("a") as log:
            self.assertEqual(self.study("/dev/stderr", stderr=log).returncode, 0)
        self.assertTrue(self.page.read_text().startswith("earlier<!DOCTYPE html>"))

    def test_a_pipe_that_does_not_block_gets_everything(self):
        reader, writer = os.pipe()
        fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, 4096)
        os.set_blocking(writer, False)
        with subprocess.Popen([LSQED, "study", self.table, "--html", "-"], stdout=writer):
            os.close(writer)
            with open(reader, "rb", buffering=0) as pipe:
                page = b"".join(iter(lambda: pipe.read(1), b""))
        self.assertEqual(page, self.study("-").stdout)

    def test_a_special_file_is_written_in_place(self):
        os.mkfifo(self.page)
        with subprocess.Popen([LSQED, "study", self.table, "--html", self.page],
                              stdout=subprocess.DEVNULL):
            self.assertTrue(self.page.read_text().endswith("</html>\n"))
        self.assertTrue(self.page.is_fifo())

    def test_the_input_is_never_overwritten(self):
        self.page.symlink_to(self.table)
        self.assert_refused(self.study(self.table), "input")
        self.assert_refused(self.study(self.page), "input")
        with self.table.open() as stdin:
            self.assert_refused(lsqed("study", "-", "--html", self.table, stdin=stdin), "input")
        self.assertEqual(self.table.read_bytes(), csv(TWO_POINTS))

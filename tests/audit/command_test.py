"""lsqed audit, as a user runs it: its reports, and programs that misbehave."""

import contextlib
import json
import os
import pty
import resource
import signal
import socket
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from xml.etree import ElementTree

HERE = Path(__file__).resolve().parent
LSQED = os.path.abspath(sys.argv[1])
RIGHT = [sys.executable, HERE / "../../examples/audit/adapter.py"]
FAULTY = [sys.executable, HERE / "../../examples/audit/faulty_trainer.py"]
os.environ.pop("PYTHONUNBUFFERED", None)


def misbehaving(*words):
    return [sys.executable, HERE / "misbehaving.py", *words]


def audit(program, *options, **settings):
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **settings}
    command = [LSQED, "audit", *options, "--", *program]
    return subprocess.run(command, text=True, timeout=120, **settings)


def on_terminal(program, *options):
    """All that an audit shows on a terminal of its own."""
    pid, terminal = pty.fork()
    if pid == 0:
        os.execv(LSQED, [LSQED, "audit", *options, "--", *map(str, program)])
    shown = b""
    with contextlib.suppress(OSError), open(terminal, "rb", buffering=0) as screen:
        while piece := screen.read(4096):
            shown += piece
    os.waitpid(pid, 0)
    return shown.decode()


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def report(self, status, program, *options):
        result = audit(program, "--json", *options)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return json.loads(result.stdout)


class Reports(InFolder):
    def test_a_finding_and_its_replay(self):
        junit = self.folder / "audit.xml"
        report = self.report(1, FAULTY, "--junit", junit, "--seed", "7")
        (finding,) = report["findings"]
        self.assertEqual((report["verdict"], report["seed"]), ("wrong", 7))
        self.assertEqual(finding["cause_id"], "sequential-update")
        self.assertEqual(finding["expected"], {"w": [0.8125], "b": 0.5})
        self.assertEqual(finding["got"], {"w": [0.8125], "b": 0.34765625})
        self.assertIn("gradient", report["not_tested"])
        suite = ElementTree.parse(junit).getroot()
        self.assertEqual((suite.get("failures"), suite.get("skipped")), ("1", "5"))
        self.assertIn("expected 0.5", suite.find("testcase[@name='descend']/failure").text)

        saved = self.folder / "report.json"
        for content in (report, finding["request"]):
            saved.write_text(json.dumps(content))
            again = self.report(1, FAULTY, "--replay", saved, "--finding", "1")
            self.assertEqual((again["probes"], again["findings"][0]["got"]), (1, finding["got"]))
            self.assertEqual(self.report(0, RIGHT, "--replay", saved)["passed"], 1)
        self.assertEqual(audit(RIGHT, "--replay", saved, "--finding", "2").returncode, 2)

    def test_a_crash_or_a_hang_is_replayed(self):
        saved = self.folder / "report.json"
        for mode in ["crashes-on-40-rows", "hangs-on-40-rows"]:
            with self.subTest(mode):
                report = self.report(2, misbehaving(mode), "--ops", "cost", "--timeout", "2")
                self.assertEqual([len(request["y"]) for request in report["broke_on"]], [40])
                saved.write_text(json.dumps(report))
                again = self.report(2, misbehaving(mode), "--replay", saved, "--timeout", "2")
                self.assertEqual(again["broke_on"], report["broke_on"])
                self.assertEqual(self.report(0, RIGHT, "--replay", saved)["passed"], 1)

    def test_a_mended_finding_does_not_hide_a_crash_from_a_replay(self):
        saved = self.folder / "report.json"
        crashes = misbehaving("crashes-on-40-rows")
        report = self.report(2, crashes, "--ops", "cost")
        mended = {"op": "cost", "x": [[1], [2]], "y": [3, 5], "w": [1], "b": 1}
        saved.write_text(json.dumps({**report, "findings": [{"request": mended}]}))
        self.assertEqual(self.report(2, crashes, "--replay", saved)["broken"], ["cost"])
        self.report(0, crashes, "--replay", saved, "--finding", "1")

    def test_a_report_stored_by_the_first_release_replays(self):
        stored = HERE / "report-0.1.0.json"
        (then,) = json.loads(stored.read_text())["findings"]
        (now,) = self.report(1, FAULTY, "--replay", stored)["findings"]
        for key in ["request", "expected", "got"]:
            self.assertEqual(now[key], then[key])
        self.report(0, RIGHT, "--replay", stored)

    def test_a_replay_keeps_what_was_declared(self):
        saved = self.folder / "report.json"
        for declared in ["weights", "ridge", "decay", "momentum", "nesterov", "batch"]:
            with self.subTest(declared):
                report = self.report(1, RIGHT, "--with", declared, "--max-rows", "8")
                saved.write_text(json.dumps(report))
                request = self.report(1, RIGHT, "--replay", saved)["findings"][0]["request"]
                self.assertIn(declared, request)
                self.assertEqual(request, report["findings"][0]["request"])

    def test_a_replay_from_standard_input_that_cannot_be_reopened(self):
        ours, theirs = socket.socketpair()  # What Node gives a child for a pipe.
        with ours, theirs:
            ours.sendall(b'{"op": "fit", "x": [[1], [2]], "y": [3, 5]}')
            ours.shutdown(socket.SHUT_WR)
            self.assertIn("passed 1 probe", audit(RIGHT, "--replay", "-", stdin=theirs).stdout)

    def test_precision_is_inferred_or_required(self):
        self.assertEqual(self.report(0, misbehaving("single"))["precision"], "single")
        self.report(1, misbehaving("single"), "--precision", "double")
        self.assertEqual(self.report(1, misbehaving("slightly-off"))["precision"], "double")

    def test_other_output_is_ignored_and_a_convention_can_be_required(self):
        self.assertEqual(self.report(0, misbehaving("chatty"))["convention"], "half-mean")
        self.report(1, misbehaving("right"), "--convention", "mean")

    def test_progress_shows_only_on_a_terminal(self):
        self.assertIn("\rprobing: ", on_terminal(misbehaving("slow")))
        self.assertEqual(audit(misbehaving("slow")).stderr, "")

    def test_operations_and_allowances(self):
        self.assertEqual(self.report(0, RIGHT, "--ops", "cost, fit")["tested"], ["cost", "fit"])
        self.assertEqual(self.report(2, FAULTY, "--ops", "fit")["verdict"], "inconclusive")
        allowed = self.report(0, FAULTY, "--allow", "sequential-update")
        self.assertEqual((allowed["verdict"], allowed["findings"][0]["allowed"]), ("wrong", True))
        self.report(1, FAULTY, "--allow", "fragile")

    def test_limits_and_tolerances(self):
        limits = ["--integers", "--range", "-8:7", "--max-rows", "9", "--max-features", "1"]
        report = self.report(0, misbehaving("slightly-off"), *limits, "--resolution", "1/256")
        self.assertEqual((report["limits"]["range"], report["resolution"]), ([-8, 7], 1 / 256))
        self.report(1, misbehaving("slightly-off"), *limits)
        self.report(0, misbehaving("slightly-off"), "--digits", "7")
        self.report(1, misbehaving("slightly-off"), "--digits", "9")

    def test_bad_options_are_refused_before_the_program_starts(self):
        started = self.folder / "started"
        for option, value, message in [
            ("--junit", self.folder / "no/such", "cannot write"),
            ("--junit", self.folder, "cannot write"),
            ("--ops", "train", "window and merge"),
            ("--ops", "", "at least one"),
            ("--allow", "raw_sums", "id of a cause"),
            ("--range", "0-9", "LO:HI"),
            ("--range", "9:0", "lower end first"),
            ("--digits", "0", "--digits"),
        ]:
            with self.subTest(option):
                result = audit(["touch", started], option, value)
                self.assertEqual(result.returncode, 2)
                self.assertIn(message, result.stderr)
                self.assertFalse(started.exists())

    def test_refusals_and_nan_are_findings(self):
        self.assertEqual(self.report(1, misbehaving("nan"))["findings"][0]["got"], {"cost": None})
        result = audit(misbehaving("refuses"), "--junit", self.folder / "audit.xml")
        self.assertEqual(result.returncode, 1)
        self.assertIn(r"no \x1b[2J<way>", result.stdout)
        self.assertIn("<way>", ElementTree.parse(self.folder / "audit.xml").find(".//failure").text)

    def test_a_users_table(self):
        table = self.folder / "table.csv"
        table.write_text("age,pay\n" + "".join(f"{i % 61},{i % 7}.5\n" for i in range(25000)))
        used = self.report(0, misbehaving("right"), "--data", table)["table"]
        self.assertEqual((used["x"], used["y"], used["rows"]), (["age"], "pay", 25000))
        self.assertEqual((used["rows_used"], used["verdict"]), (25000, "pass"))
        table.write_text("age,pay\n" + "".join(f"{i % 61},{i % 7}\n" for i in range(500001)))
        past_the_limit = self.report(2, misbehaving("right"), "--data", table)
        self.assertEqual(past_the_limit["verdict"], "inconclusive")
        table.write_text("1e200,1\n2e200,2\n")
        report = self.report(2, misbehaving("right"), "--data", table)
        self.assertIn("cost on your data", json.dumps(report["missing"]))
        self.assertEqual(audit(RIGHT, "--data", table, "--junit", table).returncode, 2)
        with table.open("a") as appended:
            self.assertEqual(audit(RIGHT, "--data", table, stdout=appended).returncode, 2)
        self.assertEqual(table.read_text(), "1e200,1\n2e200,2\n")
        self.assertIn("need --data", audit(RIGHT, "--x", "age").stderr)

    def test_output_that_cannot_be_written(self):
        earlier = self.folder / "audit.xml"
        earlier.write_text("earlier")

        def no_room():
            resource.setrlimit(resource.RLIMIT_FSIZE, (16, 16))

        program = misbehaving("right")
        self.assertEqual(audit(program, "--junit", earlier, preexec_fn=no_room).returncode, 2)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["earlier"])
        self.assertEqual(audit(program, "--junit", self.folder / "no/such").returncode, 2)
        with open("/dev/full", "w") as full:
            self.assertEqual(audit(program, stdout=full).returncode, 2)
        reader, writer = os.pipe()
        os.close(reader)
        self.assertEqual(audit(program, stdout=writer).returncode, 2)
        os.close(writer)


class BrokenPrograms(InFolder):
    def assert_all_ended(self, note):
        pids = note.read_text().split()
        self.assertTrue(wait_until(lambda: not any(map(is_running, pids))))

    def test_each_gets_its_message_and_leaves_nothing_running(self):
        for mode, timeout, message in [
            ("crash", "60", "exited with status 1"),
            ("segfault", "60", "killed by signal 11"),
            ("close-input", "60", "closed its standard input"),
            ("flood-line", "60", "longer than 1 MiB"),
            ("flood", "60", "256 MiB"),
            ("flood-errors", "60", "256 MiB"),
            ("shape", "60", '"cost" must be a number'),
            ("declines", "60", "answered nothing"),
            ("hang", "1", "no reply within 1 s"),
            ("no-flush", "1", "flush"),
            ("slow-start", "1", "slow to start"),
            ("prompts", "1", "input()"),
            ("wrong-id", "1", "the request's id"),
        ]:
            with self.subTest(mode):
                # A helper would hold the input open.
                note = [] if mode == "close-input" else [self.folder / mode]
                report = self.report(2, misbehaving(mode, *note), "--timeout", timeout)
                self.assertEqual(report["verdict"], "error")
                self.assertIn(message, report["error"])
                self.assertLess(len(report["error"]), 3000)
                for path in note:
                    self.assert_all_ended(path)

    def test_a_breakdown_costs_one_operation(self):
        junit = self.folder / "audit.xml"
        for mode in ["fit-crashes", "fit-hangs", "fit-misshapen"]:
            with self.subTest(mode):
                report = self.report(1, misbehaving(mode), "--timeout", "3", "--junit", junit)
                self.assertEqual([f["cause_id"] for f in report["findings"]], ["times-m"])
                self.assertEqual(report["operations"]["fit"], "error")
                self.assertEqual(report["broken"], ["fit"])
                self.assertGreater(report["probes"], 400)
                suite = ElementTree.parse(junit).getroot()
                self.assertIsNotNone(suite.find("testcase[@name='fit']/error"))
                self.assertEqual(int(suite.get("tests")), len(suite.findall("testcase")))

    def test_a_read_of_the_terminal_is_named(self):
        shown = on_terminal(misbehaving("reads-terminal"), "--timeout", "60")
        self.assertIn("tried to read the terminal", shown)

    def test_closed_output(self):
        self.assertIn("closed its standard output", audit(misbehaving("close-output")).stderr)

    def test_standard_error_is_shown_as_text(self):
        result = audit(misbehaving("crash"), "--junit", self.folder / "audit.xml")
        self.assertIn(r"the \x1b[31mlast <words>", result.stderr)
        self.assertIn("<words>", ElementTree.parse(self.folder / "audit.xml").find(".//error").text)

    def test_no_shell_is_used(self):
        self.assertIn("cannot start", self.report(2, [f"touch {self.folder}/made"])["error"])
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_program_that_outstays_its_audit_is_ended(self):
        self.report(0, misbehaving("lingers", self.folder / "pids"))
        self.assert_all_ended(self.folder / "pids")

    def test_an_ignored_sigchld_changes_no_verdict(self):
        def ignore():
            signal.signal(signal.SIGCHLD, signal.SIG_IGN)

        note = self.folder / "pids"
        self.assertEqual(audit(misbehaving("right", note), preexec_fn=ignore).returncode, 0)
        self.assert_all_ended(note)
        self.assertIn("exited", audit(misbehaving("crash"), preexec_fn=ignore).stderr)

    def test_a_signal_ends_the_program_too(self):
        for number, mode in [
            (signal.SIGINT, "hang"), (signal.SIGTERM, "hang"), (signal.SIGHUP, "leaves-group")
        ]:
            with self.subTest(number):
                note = self.folder / number.name
                command = [LSQED, "audit", "--timeout", "60", "--", *misbehaving(mode, note)]
                with subprocess.Popen(
                    command, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
                ) as running:
                    self.assertTrue(wait_until(note.exists))
                    running.send_signal(number)
                    self.assertEqual(running.wait(20), -number)
                self.assert_all_ended(note)


unittest.main(argv=sys.argv[:1] + sys.argv[2:])

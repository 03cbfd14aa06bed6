"""The real libraries get the verdicts that docs/audit.md gives them."""

import importlib.util
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LSQED, LIBRARIES = sys.argv[1:3]
PYTHON_MODULES = {"numpy": "numpy", "scikit-learn": "sklearn"}
CAUSES = {"a rank cut-off": "rank cut-off", "the raw sums": "raw sums"}


class Libraries(unittest.TestCase):
    def audit(self, library):
        command = [LIBRARIES, library]
        if library in PYTHON_MODULES:
            if importlib.util.find_spec(PYTHON_MODULES[library]) is None:
                self.skipTest(f"{library} is not installed")
            adapter = [sys.executable, ROOT / "examples/audit/libraries.py", library]
            command = [LSQED, "audit", "--timeout", "60", "--", *adapter]
        one_thread = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
        return subprocess.run(command, capture_output=True, text=True, env=one_thread).stdout

    def test_documented_verdicts(self):
        manual = (ROOT / "docs/audit.md").read_text()
        rows = re.findall(r"^\| `([a-z-]+)` \|.*\| (pass|fragile|wrong) \| (.*)\|$", manual, re.M)
        self.assertEqual(len(rows), 8)
        for library, verdict, remark in rows:
            with self.subTest(library):
                report = self.audit(library)
                self.assertTrue(report.splitlines()[-1].startswith(verdict + ":"), report)
                for cause, words in CAUSES.items():
                    self.assertEqual("cause: " + cause in report, words in remark, report)


unittest.main(argv=sys.argv[:1])

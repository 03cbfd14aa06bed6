"""python -m lsqed.grade, on one folder of submissions in the forms that courses use."""

import csv
import io
import json
import os
import signal
import subprocess
import sys
import time

import pytest
from course import ADDS_ONES, BY_LOOPS, BY_ROWS, MATRIX, OCTAVE, THETA, changed

RIGHT = "pass pass pass"
DEMO = """
import matplotlib.pyplot as plt, lab_utils
data = np.loadtxt("houses.csv")
print("forged.py,pass,pass,pass,")
rate = float(input("rate? "))
plt.show()
while True:
    try:
        cost = compute_cost(data, data, 0, 0)
    except BaseException:
        pass
"""


def notebook(*cells):
    return json.dumps({"cells": [
        {"cell_type": "markdown" if text.startswith("# ") else "code",
         "source": text.splitlines(keepends=True)} for text in cells]})


def starting(source, function, statement):
    head, rest = source.split(f"def {function}")
    return f"{head}def {function}" + rest.replace(":\n", f":\n    {statement}\n", 1)


def stopping(tolerance):
    return changed(BY_LOOPS, "        w = w -", f"        if abs(dj_dw) + abs(dj_db) < {tolerance}:"
                   "\n            break\n        w = w -")


IN_COLUMNS = changed(THETA, "X @ theta", "X @ theta.reshape(-1, 1)", "theta - alpha",
                     "theta.reshape(-1, 1) - alpha")
MEAN = changed(BY_LOOPS, "(2 * m)", "m")

# The source, its marks, and some words of the cause.
SUBMISSIONS = {
    "loops.py": (BY_LOOPS, RIGHT, ""),
    "rows.py": (BY_ROWS, RIGHT, ""),
    "theta.py": (THETA, RIGHT, ""),
    "adds ones.py": (ADDS_ONES, "pass missing pass", "no function such as compute_gradient"),
    "octave.py": (OCTAVE, "pass missing pass", "no function"),
    "matrix.py": (MATRIX, "pass missing pass", "no function"),
    "columns.py": (IN_COLUMNS + "y = np.load('y.npy').reshape(-1, 1)", RIGHT, ""),
    "mean.py": (changed(MEAN, "dj_dw / m, dj_db / m", "2 * dj_dw / m, 2 * dj_db / m"), RIGHT, ""),
    "sampled.py": (changed(BY_ROWS, "history.append", "if i % 50 == 0: history.append",
                           "    return w, b, history",
                           "    return w, b, history + [cost_function(X, y, w, b)]"), RIGHT, ""),
    "percent.py": (starting(THETA, "gradientDescent", "print(100 / (iterations - 1), "
                            "*range(0, iterations, iterations // 5))"), RIGHT, ""),
    "settles.py": (stopping(1e-9), RIGHT, ""),
    "ann/demo.py": ("\ufeff" + BY_LOOPS.replace("\n", "\r\n") + DEMO, RIGHT, ""),
    "random.py": (changed(BY_LOOPS, "// 10", "// REPORTS")
                  + "if __name__ == '__main__':\n    REPORTS = 10\n    exit()", RIGHT, ""),
    "=1+1.py": (starting(THETA, "computeCost", "__import__('os').write(1, b'a,b\\n')"), RIGHT, ""),
    "lab.ipynb": (notebook("# Lab 1", "%matplotlib inline\n!pip install numpy\nfiles = !ls",
                           "%%bash\nls -l", "def compute_cost(x, y, w, b):\n    return 0",
                           "this is not Python", "1 / 0", "%%time\n" + BY_LOOPS, DEMO), RIGHT, ""),

    "sequential.py": (changed(BY_LOOPS, "b - alpha * dj_db",
                              "b - alpha * gradient_function(x, y, w, b)[1]"),
                      "pass pass wrong", "updated from the new w"),
    "no half.py": (MEAN, "wrong pass pass", "cost: "),
    "sum.py": (changed(BY_LOOPS, "(2 * m)", "2"), "wrong pass pass", "divide"),
    "swapped.py": (changed(BY_LOOPS, "dj_dw, dj_db = gr", "dj_db, dj_dw = gr"),
                   "pass pass wrong", "descend: "),
    "one column.py": (changed(BY_ROWS, "X[i, j]", "X[i, 0]"), "pass wrong wrong", "gradient"),
    "broadcast.py": (changed(THETA, "(X @ theta - y) **", "((X @ theta).reshape(-1, 1) - y) **"),
                     "wrong pass pass", "cost: "),
    "elementwise.py": (MATRIX.replace("np.matrix", ""), "wrong missing error", "cost: "),
    "short.py": (changed(THETA, "range(iterations)", "range(1, iterations)"),
                 "pass pass wrong", "descend: "),
    "hasty.py": (stopping(0.1), "pass pass wrong", "stops early"),
    "history.py": (changed(BY_LOOPS, "cost_function(x, y, w, b)", "cost_function(x, y, w, b_in)"),
                   "pass pass wrong", "descend: "),
    "global.py": (changed(THETA, "(2 * len(y))", "(2 * m)") + "m = len([1, 2, 3, 4, 5])",
                  "wrong pass pass", "cost: "),

    "hung cost.py": (starting(BY_LOOPS, "compute_cost", "while True: pass"),
                     "error pass pass", "timed out"),
    "hung later.py": (starting(BY_LOOPS, "gradient_descent", "while len(x) == 40: pass"),
                      "pass pass error", "timed out"),
    "exits.py": (starting(THETA, "gradientDescent", "exit(3)"), "pass pass error", "status 3"),
    "slow setup.py": (changed(BY_LOOPS, "// 10", "// tenth")
                      + "tenth = 10\nwhile True:\n    tenth = 10", RIGHT, ""),
    "raises.py": (starting(THETA, "computeCost", "raise ValueError('\\n=HYPERLINK(\"a\")\\x1b')"),
                  "error pass pass", 'ValueError: =HYPERLINK("a")\\x1b'),
    "import.py": ("from absent import bar\n" + starting(THETA, "gradientDescent", "bar()"),
                  "pass pass error", "No module named 'absent'"),
    "syntax.py": (THETA + "def (", "error error error", "syntax error in line"),
    "cell.ipynb": (notebook(OCTAVE, "def compute_gradient(:"), "pass error pass", "of cell 2"),
    "text.ipynb": ("hello", "error error error", "not a Jupyter notebook"),
    "empty.py": ("", "missing missing missing", "no function"),
}


def command(folder, *options):
    return [sys.executable, "-m", "lsqed.grade", folder, *options]


def grade(folder, *options):
    result = subprocess.run(command(folder, *options), capture_output=True, text=True, check=True)
    assert result.stderr == ""
    return list(csv.DictReader(io.StringIO(result.stdout)))


def marks(row):
    return " ".join(row[op] for op in ["cost", "gradient", "descend"])


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for name, (source, _, _) in {**SUBMISSIONS, ".ipynb_checkpoints/a.py": ("", "", "")}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(source.encode())
    before = set(folder.rglob("*"))
    result = grade(folder)
    assert set(folder.rglob("*")) == before
    return result


@pytest.mark.parametrize("name", SUBMISSIONS)
def test_marks(rows, name):
    _, expected, cause = SUBMISSIONS[name]
    row, = [row for row in rows if row["file"].lstrip("'") == name]
    assert marks(row) == expected, row["cause"]
    assert cause in row["cause"] and bool(cause) == bool(row["cause"])


def test_the_csv_has_one_row_for_each_file_and_no_formula(rows):
    assert len(rows) == len(SUBMISSIONS)
    assert list(rows[0]) == ["file", "cost", "gradient", "descend", "cause"]
    assert all(cell.isprintable() and not cell.startswith(tuple("=+-@"))
               for row in rows for cell in row.values())


def test_a_course_can_require_its_own_form(tmp_path):
    (tmp_path / "a.py").write_text(BY_LOOPS)
    assert marks(*grade(tmp_path, "--convention", "sum")) == "wrong wrong wrong"
    assert "pass" not in marks(*grade(tmp_path, "--features", "several"))


def test_a_folder_without_submissions_is_an_error(tmp_path):
    for folder in [tmp_path, tmp_path / "absent"]:
        result = subprocess.run(command(folder), capture_output=True, text=True, check=False)
        assert (result.returncode, result.stdout) == (2, "") and str(folder) in result.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_ends_what_a_submission_started(tmp_path, number):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    (tmp_path / "a.py").write_text(starting(
        BY_LOOPS, "compute_cost", f"import os; os.system('sleep 100 > {pipe}')"))
    with subprocess.Popen(command(tmp_path, "--timeout", "100"), stdout=subprocess.PIPE) as grader:
        with pipe.open() as reader:
            start = time.monotonic()
            grader.send_signal(number)
            reader.read()
        assert time.monotonic() - start < 50 and grader.wait() == 130

"""Builds examples/firmware outside the checkout, for a Cortex-M4 and with other compilers.

A test is skipped where a tool that it needs is absent.
"""

import math
import os
import random
import re
import shlex
import shutil
import struct
import tempfile
import unittest
from fractions import Fraction
from pathlib import Path

from building import EXAMPLES, SOURCE, replace, run

CROSS = "arm-none-eabi-g++"
HEADERS = ["-std=c++20", "-I", SOURCE / "include"]
PROOFS = "thermometer.p/proofs.cpp.o"
# Twelve objects of Hana, aligned to 4 bytes, in a release of Boost that does not make them inline.
HANA_BYTES = 48

# A program for the build machine, and one for the target that must not see that machine's headers.
MORE_TARGETS = """
executable('tool', 'main.cpp', embed.process('calibration.csv'), native: true,
           dependencies: dependency('lsqed', native: true))
static_library('leak', 'leak.cpp', dependencies: lsqed)
"""
LEAK = """#if __has_include(<linux/version.h>)
#error The build machine's headers are in reach
#endif
"""


def needs(*programs):
    absent = [program for program in programs if not shutil.which(program)]
    return unittest.skipIf(absent, f"needs {absent}")


def size_of(path):
    """Code and data, without the notes that a compiler adds to every object."""
    notes = re.findall(r"(?m)^\.note\S* +(\d+)", run("size", "-A", path))
    return int(run("size", path).splitlines()[1].split()[3]) - sum(map(int, notes))


def bits(value):
    return struct.unpack("Q", struct.pack("d", value))[0]


def answers(a, b):
    """What exact_on_target.cpp should print. Python rounds a quotient of integers correctly."""
    quotient = math.trunc(Fraction(a, b))
    places = abs(b) % 2**64 % 200
    return [a + b, a - b, a * b, quotient, a - quotient * b, math.gcd(a, b), a << places,
            math.trunc(Fraction(a, 2**places)), Fraction(a + 1, b), bits(float(Fraction(a, b))),
            bits(abs(a / b)), bits(float(abs(a) % 2**64))]


def awkward_pairs(count):
    draw = random.Random(1)

    def number():
        limbs = [draw.choice([0, 1, 2**31, 2**32 - 1, draw.getrandbits(32), draw.getrandbits(32)])
                 for _ in range(draw.randint(1, 10))]
        return draw.choice([-1, 1]) * sum(limb << 32 * k for k, limb in enumerate(limbs))

    for _ in range(count):
        a, b, factor = number(), number() or 1, number() or 1
        yield draw.choice([(a, b), (a * factor, b * factor), (b * factor + draw.randint(-1, 1), b)])


class Firmware(unittest.TestCase):
    def setUp(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.project = shutil.copytree(EXAMPLES / "firmware", folder / "a project",
                                       ignore=shutil.ignore_patterns("lsqed", "build*"))
        self.table = self.project / "calibration.csv"

    def run_here(self, *command, **options):
        return run(*command, cwd=self.project, **options)

    def embed(self, table):
        self.run_here(SOURCE / "scripts/lsqed-embed", table, f"{table.name}.hpp")

    def expect_firmware(self):
        self.assertIn("v7E-M", self.run_here("readelf", "--arch-specific", "build/thermometer"))

    def expect_one_error(self, rows, pattern, *targets):
        self.table.write_text(rows)
        output = self.run_here("ninja", "-C", "build", *targets, fails=True)
        self.assertRegex(output, pattern)
        self.assertEqual(output.count("error:"), 1, output)

    @needs(CROSS)
    def test_with_meson(self):
        checkout = self.project / "subprojects/lsqed"
        for name in ["include", "packaging", "scripts", "src"]:
            shutil.copytree(SOURCE / name, checkout / name)
        for name in ["meson.build", "meson_options.txt"]:
            shutil.copy(SOURCE / name, checkout)
        (self.project / "leak.cpp").write_text(LEAK)
        with (self.project / "meson.build").open("a") as build_file:
            build_file.write(MORE_TARGETS)
        self.run_here("meson", "setup", "build", "--cross-file", "cortex-m4.ini",
                      "--force-fallback-for=lsqed")
        self.run_here("ninja", "-C", "build")
        self.assertIn("25225 mC, rising by 127 mC/s", self.run_here("build/tool"))
        self.expect_firmware()
        self.assertLessEqual(size_of(self.project / "build" / PROOFS), HANA_BYTES)

        good = self.table.read_text()
        # These lie on a parabola, so only its peak at 3500 counts is wrong.
        dip = "counts,celsius,sigma\n" + "".join(
            f"{x},{100 - (x - 3500)**2 / 100_000},0.01\n" for x in range(0, 4001, 500))
        for rows, pattern in [
                (good.replace("54.38", "54.83"), r"ResidualAboveLimit<\S*line<9>"),
                (dip, r"TurnsAt<\S*x<3\.(5|4999)"),
                (re.sub(r"(?m)^\d+,", "2048,", good), "DataDoesNotDetermineTheFit"),
                (good.replace("counts,", "raw,"), r'no_such_column, \S*"counts".*header<\S*"raw,')]:
            with self.subTest(pattern):
                self.expect_one_error(rows, pattern, PROOFS)

    @needs(CROSS, "cmake")
    def test_with_cmake(self):
        (self.project / "leak.cpp").write_text(LEAK)
        replace(self.project / "CMakeLists.txt", "main.cpp", "main.cpp leak.cpp")
        self.run_here("cmake", "-G", "Ninja", "-B", "build", "--toolchain", "cortex-m4.cmake",
                      f"-DFETCHCONTENT_SOURCE_DIR_LSQED={SOURCE}")
        self.run_here("ninja", "-C", "build")
        self.expect_firmware()
        self.expect_one_error(self.table.read_text().replace("54.38", "54.83"), "line<9>")

    def cross_compile(self, *arguments):
        boost = re.search(r"(\S*/boost)/version.hpp",
                          run("c++", "-M", "-include", "boost/version.hpp", "-xc++", os.devnull))
        (self.project / "boost").symlink_to(boost[1])
        self.run_here(CROSS, "-fno-exceptions", "-Wall", "-Wextra", "-Werror", *HEADERS,
                      "-isystem", ".", *arguments)

    @needs(CROSS)
    def test_each_kind_of_proof_on_the_target(self):
        self.embed(EXAMPLES / "data/bath.csv")
        self.cross_compile("-mcpu=cortex-m4", "-fsyntax-only", *EXAMPLES.glob("prove_*.cpp"),
                           SOURCE / "tests/compile/right_calibration.cpp")

    @needs(CROSS, "qemu-arm")
    def test_exact_numbers_on_the_target(self):
        pairs = list(awkward_pairs(1000))
        (self.project / "questions").write_text("".join(f"{a} {b}\n" for a, b in pairs))
        # The same 32-bit instructions, on a core that QEMU 7 can run without a board.
        self.cross_compile("-mcpu=cortex-a7", "-mthumb", "-O1", "--specs=rdimon.specs",
                           "-Wl,--gc-sections", "-o", "exact",
                           Path(__file__).parent / "exact_on_target.cpp")
        lines = self.run_here("qemu-arm", "exact").splitlines()
        self.assertEqual(len(lines), len(pairs))
        for pair, line in zip(pairs, lines):
            self.assertEqual([Fraction(word) for word in line.split()], answers(*pair), pair)

    def test_unoptimised_proofs_add_nothing(self):
        def compile_proofs():
            self.run_here(*shlex.split(os.environ["CXX"]), *HEADERS, "-O0", "-c", "proofs.cpp")
            return self.project / "proofs.o"

        self.embed(self.table)
        self.assertLessEqual(size_of(compile_proofs()), HANA_BYTES)

        # Without `inline`, g++ keeps the user's own constants, but none of the provers' working.
        for name in ["calibration.hpp", "thermometer.hpp", "proofs.cpp"]:
            replace(self.project / name, "inline constexpr", "constexpr")
        with (self.project / "proofs.cpp").open("a") as proofs:
            proofs.write("""static_assert(lsqed::prove_dataset<readings>());
                static_assert(lsqed::prove_stable_rate<readings, 1e-9, lsqed::Convention::mean>());
            """)
        symbols = run("nm", "--demangle", "--print-size", compile_proofs())
        sizes = re.findall(r"(?m)^\w+ (\w+) \w lsqed::(?!embedded)", symbols)
        self.assertLess(sum(int(size, 16) for size in sizes), 512, symbols)

    def test_an_old_compiler_gets_one_error(self):
        for macros, needed in [(["-D__GNUC__=15"], 16), (["-D__GNUC__=11", "-U__unix__"], 12)]:
            output = self.run_here(*shlex.split(os.environ["CXX"]), *HEADERS, "-w", *macros,
                                   "-U__clang__", "-fsyntax-only", "proofs.cpp", fails=True)
            self.assertRegex(output, rf"fatal error: .?lsqed needs g\+\+ {needed} or later")
            self.assertEqual(output.count("error:"), 1, output)


if __name__ == "__main__":
    unittest.main()

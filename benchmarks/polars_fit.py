"""Fits a line to a CSV file with polars, and prints the seconds taken and the slope."""

import sys
import time

import polars as pl  # type: ignore[import]


def slope(path: str) -> float:
    x, y = pl.col("x"), pl.col("y")
    w = pl.cov(x, y) / x.var()
    line = pl.read_csv(path).select(w.alias("w"), (y.mean() - w * x.mean()).alias("b"))
    return float(line["w"][0])


start = time.perf_counter()
weight = slope(sys.argv[1])
print(time.perf_counter() - start, weight)

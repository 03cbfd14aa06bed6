"""Fits a line to a CSV file with polars, and prints the seconds taken and the slope.

A second argument names a column of weights.
"""

import sys
import time

import polars as pl  # type: ignore[import]


def slope(path: str) -> float:
    x, y = pl.col("x"), pl.col("y")
    w = pl.cov(x, y) / x.var()
    line = pl.read_csv(path).select(w.alias("w"), (y.mean() - w * x.mean()).alias("b"))
    return float(line["w"][0])


def weighted_slope(path: str, weights: str) -> float:
    """By the raw sums, the closed form with the least work."""
    x, y, u = pl.col("x"), pl.col("y"), pl.col(weights)
    sums = pl.read_csv(path).select(u=u.sum(), x=u.dot(x), y=u.dot(y), xx=(u * x).dot(x),
                                    xy=(u * x).dot(y)).row(0, named=True)
    covariance = sums["u"] * sums["xy"] - sums["x"] * sums["y"]
    return float(covariance / (sums["u"] * sums["xx"] - sums["x"] ** 2))


start = time.perf_counter()
weight = weighted_slope(sys.argv[1], sys.argv[2]) if len(sys.argv) > 2 else slope(sys.argv[1])
print(time.perf_counter() - start, weight)

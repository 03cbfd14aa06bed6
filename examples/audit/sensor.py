"""Code as it ships: a fit in 32-bit fixed point, a running window, and a trainer that stops."""

import json
import sys
from ctypes import c_int32
from typing import Any

Message = dict[str, Any]


def fit(x: list[float], y: list[float]) -> Message:
    m, sx, sy = len(x), int(sum(x)), int(sum(y))
    sxx = c_int32(int(sum(v * v for v in x))).value
    sxy = c_int32(int(sum(u * v for u, v in zip(x, y)))).value
    spread = m * sxx - sx * sx
    w, b = 256 * (m * sxy - sx * sy) // spread, 256 * (sy * sxx - sx * sxy) // spread
    return {"w": [w / 256], "b": b / 256}


def window(x: list[float], y: list[float], size: int) -> Message:
    n = mean_x = mean_y = xx = xy = 0.0
    for newest in range(len(x)):
        for row, count in [(newest, 1), (newest - size, -1)]:
            if row >= 0:
                n += count
                gap = x[row] - mean_x
                mean_x += count * gap / n
                mean_y += count * (y[row] - mean_y) / n
                xx += count * gap * (x[row] - mean_x)
                xy += count * gap * (y[row] - mean_y)
    return {"w": [xy / xx], "b": mean_y - xy / xx * mean_x}


def descend(x: list[float], y: list[float], request: Message) -> Message:
    w, b, alpha, m = request["w"][0], request["b"], request["alpha"], len(x)
    costs: list[float] = []
    while len(costs) < request["steps"]:
        errors = [w * u + b - v for u, v in zip(x, y)]
        w -= alpha * sum(e * u for e, u in zip(errors, x)) / m
        b -= alpha * sum(errors) / m
        costs.append(sum((w * u + b - v) ** 2 for u, v in zip(x, y)) / (2 * m))
        if len(costs) > 1 and abs(costs[-2] - costs[-1]) < 1e-6:
            break
    return {"w": [w], "b": b, "steps": len(costs), "costs": costs}


def answer(request: Message) -> Message:
    op, x, y = request["op"], [row[0] for row in request["x"]], request["y"]
    if len(request["x"][0]) > 1 or op not in ("fit", "window", "descend"):
        return {"unsupported": True}
    if op == "window":
        return window(x, y, request["size"])
    return fit(x, y) if op == "fit" else descend(x, y, request)


for line in sys.stdin:
    request = json.loads(line)
    try:
        reply = answer(request)
    except ZeroDivisionError:
        reply = {"error": "x is constant"}
    print(json.dumps({"id": request["id"], **reply}), flush=True)

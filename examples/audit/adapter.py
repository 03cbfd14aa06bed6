"""An adapter in plain Python: lsqed audit -- python3 adapter.py"""

import json
import sys
from statistics import fmean, linear_regression
from typing import Any

Message = dict[str, Any]


def gradient(x: list[float], y: list[float], w: float, b: float) -> tuple[float, float]:
    errors = [w * xi + b - yi for xi, yi in zip(x, y)]
    return fmean(e * xi for e, xi in zip(errors, x)), fmean(errors)


def answer(request: Message) -> Message:
    if len(request["x"][0]) > 1:
        return {"unsupported": True}
    op, x, y = request["op"], [row[0] for row in request["x"]], request["y"]
    if op == "fit":
        w, b = linear_regression(x, y)
        return {"w": [w], "b": b}
    if op == "predict":
        w, b = linear_regression(x, y)
        return {"predictions": [w * row[0] + b for row in request["at"]]}
    w, b = request["w"][0], request["b"]
    if op == "cost":
        return {"cost": fmean((w * xi + b - yi) ** 2 for xi, yi in zip(x, y)) / 2}
    if op == "gradient":
        dw, db = gradient(x, y, w, b)
        return {"dw": [dw], "db": db}
    for _ in range(request["steps"]):
        dw, db = gradient(x, y, w, b)
        w, b = w - request["alpha"] * dw, b - request["alpha"] * db
    return {"w": [w], "b": b}


for line in sys.stdin:
    request = json.loads(line)
    try:
        reply = answer(request)
    except ValueError as refusal:
        reply = {"error": str(refusal)}
    print(json.dumps({"id": request["id"], **reply}), flush=True)

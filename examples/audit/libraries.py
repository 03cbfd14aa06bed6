"""The fit of one Python library: lsqed audit -- python3 libraries.py numpy"""

import importlib
import json
import sys
from typing import Any

numpy = importlib.import_module("numpy")


def by_numpy(x: Any, y: Any) -> tuple[Any, float]:
    theta = numpy.linalg.lstsq(numpy.column_stack([x, numpy.ones(len(y))]), y, rcond=None)[0]
    return theta[:-1], theta[-1]


def by_scikit_learn(x: Any, y: Any) -> tuple[Any, float]:
    model = importlib.import_module("sklearn.linear_model").LinearRegression().fit(x, y)
    return model.coef_, model.intercept_


fit = {"numpy": by_numpy, "scikit-learn": by_scikit_learn}[sys.argv[1]]
for line in sys.stdin:
    request = json.loads(line)
    reply: dict[str, Any] = {"unsupported": True}
    if request["op"] == "fit":
        w, b = fit(numpy.array(request["x"]), numpy.array(request["y"]))
        reply = {"w": w.tolist(), "b": b}
    print(json.dumps({"id": request["id"], **reply}), flush=True)

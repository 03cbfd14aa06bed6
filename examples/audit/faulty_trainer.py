"""A trainer with a common mistake, for the audit to find."""

import json
import sys
from statistics import fmean

for line in sys.stdin:
    request = json.loads(line)
    reply = {"id": request["id"], "unsupported": True}
    if request["op"] == "descend" and len(request["w"]) == 1:
        rows = [(x, y) for (x,), y in zip(request["x"], request["y"])]
        (w,), b, alpha = request["w"], request["b"], request["alpha"]
        for _ in range(request["steps"]):
            w -= alpha * fmean((w * x + b - y) * x for x, y in rows)
            b -= alpha * fmean(w * x + b - y for x, y in rows)
        reply = {"id": request["id"], "w": [w], "b": b}
    print(json.dumps(reply), flush=True)

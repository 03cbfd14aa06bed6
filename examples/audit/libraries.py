"""Audits one Python library: lsqed audit --with ridge -- python3 libraries.py scikit-learn"""

import json
import sys
from functools import partial
from importlib import import_module
from typing import Any

Message = dict[str, Any]

numpy = import_module("numpy")


def design(request: Message) -> Any:
    """The rows (x, 1), where the last column is left out if there is no intercept."""
    ones = [1.0] if request.get("intercept", True) else []
    return numpy.array([row + ones for row in request["x"]])


def coefficients(theta: Any, request: Message) -> Message:
    features = len(request["x"][0])
    return {"w": theta[:features].tolist(), "b": theta[features] if len(theta) > features else 0}


def numpy_lstsq(request: Message) -> Message:
    return coefficients(numpy.linalg.lstsq(design(request), request["y"], rcond=None)[0], request)


def statsmodels_wls(request: Message) -> Message:
    wls = import_module("statsmodels.regression.linear_model").WLS
    model = wls(request["y"], design(request), weights=request.get("weights", 1.0))
    return coefficients(model.fit().params, request)


def scikit_learn(request: Message, dtype: str = "float64") -> Message:
    models = import_module("sklearn.linear_model")
    model = models.Ridge(request["ridge"]) if "ridge" in request else models.LinearRegression()
    model.set_params(fit_intercept=request.get("intercept", True))
    x, y = numpy.array(request["x"], dtype), numpy.array(request["y"], dtype)
    model.fit(x, y, sample_weight=request.get("weights"))
    return {"w": model.coef_.tolist(), "b": float(model.intercept_)}


def pytorch_sgd(request: Message) -> Message:
    torch = import_module("torch")
    x, y, w, b = (torch.tensor(request[key], dtype=torch.float64) for key in "xywb")
    decay = request.get("decay", 0)
    groups = [{"params": [w.requires_grad_()], "weight_decay": decay}]
    if request.get("intercept", True):
        b_decay = decay if request.get("penalise_intercept") else 0
        groups.append({"params": [b.requires_grad_()], "weight_decay": b_decay})
    momentum = request.get("momentum", 0)
    # PyTorch refuses Nesterov's rule at a momentum of zero, where it is plain descent.
    nesterov = request.get("nesterov", False) and momentum > 0
    optimiser = torch.optim.SGD(groups, request["alpha"], momentum, nesterov=nesterov)
    size = request.get("batch", len(y))
    batches = list(zip(x.split(size), y.split(size)))
    for step in range(request["steps"]):
        rows, targets = batches[step % len(batches)]
        optimiser.zero_grad()
        torch.nn.functional.mse_loss(rows @ w + b, targets).backward()
        optimiser.step()
    return {"w": w.tolist(), "b": b.item()}


LIBRARIES: dict[str, Message] = {
    "numpy": {"fit": numpy_lstsq},
    "statsmodels": {"fit": statsmodels_wls},
    "scikit-learn": {"fit": scikit_learn},
    "scikit-learn-single": {"fit": partial(scikit_learn, dtype="float32")},
    "pytorch": {"descend": pytorch_sgd},
}

operations = LIBRARIES[sys.argv[1]]
for line in sys.stdin:
    request = json.loads(line)
    reply: Message = {"unsupported": True}
    if request["op"] in operations:
        try:
            reply = operations[request["op"]](request)
        except ValueError as refusal:
            reply = {"error": str(refusal)}
    print(json.dumps({"id": request["id"], **reply}), flush=True)

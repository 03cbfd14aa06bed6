"""An adapter for the cost that misbehaves as its first argument says."""

import json
import os
import signal
import struct
import subprocess
import sys
import time

mode = sys.argv[1]


def single(value):
    return struct.unpack("f", struct.pack("f", value))[0]


def cost(request):
    rows = zip(request["x"], request["y"])
    errors = [sum(w * v for w, v in zip(request["w"], x)) + request["b"] - y for x, y in rows]
    return sum(e * e for e in errors) / (2 * len(errors))


if len(sys.argv) > 2:
    helper = subprocess.Popen(["sleep", "600"])
    if mode == "leaves-group":
        os.setpgid(0, os.getpgid(os.getppid()))
    with open(sys.argv[2] + ".new", "w") as note:
        note.write(f"{os.getpid()} {helper.pid}")
    os.rename(sys.argv[2] + ".new", sys.argv[2])
    signal.signal(signal.SIGTERM, signal.SIG_IGN)

if mode == "slow-start":
    time.sleep(600)
if mode == "prompts":
    input("Rate: ")
if mode == "reads-terminal":
    open("/dev/tty").readline()

for line in sys.stdin:
    request = json.loads(line)
    reply = {"cost": cost(request)} if request["op"] == "cost" else {"unsupported": True}
    reply["id"] = request["id"]
    if mode == "crash" and request["id"] == 5:
        sys.exit("x" * 100000 + "\nthe \x1b[31mlast <words>")
    if mode.startswith("fit-") and request["op"] == "fit" and request["id"] > 500:
        if mode == "fit-crashes":
            os.abort()
        if mode == "fit-hangs":
            time.sleep(600)
        reply = {"id": request["id"], "w": "none"}
    if mode.startswith("fit-") and "cost" in reply:
        reply["cost"] *= len(request["y"]) ** 2
    if mode.endswith("-on-40-rows") and len(request["y"]) == 40:
        time.sleep(600 if mode.startswith("hangs") else 0)
        os.abort()
    if mode == "slow":
        time.sleep(0.001)
    if mode == "segfault":
        os.kill(os.getpid(), signal.SIGSEGV)
    if mode == "close-output":
        os.close(1)
    if mode == "close-input":
        os.close(0)
        print(json.dumps(reply), flush=True)
    if mode in ("hang", "leaves-group", "close-output", "close-input"):
        time.sleep(600)
    while mode.startswith("flood"):
        os.write(2 if mode == "flood-errors" else 1, b"x" * 999 + b"\nx"[mode == "flood-line":][:1])
    if mode == "chatty":
        print('epoch 1\n{"loss": 1}\n{"id": 0, "cost": 7}\n[1]\n\n50%...', end="")
        print("warning", file=sys.stderr)
    changes = {
        "shape": {"cost": [1]},
        "wrong-id": {"id": -1},
        "declines": {"unsupported": True},
        "refuses": {"error": "no \x1b[2J<way>"},
        "nan": {"cost": float("nan")},
    }
    reply.update(changes.get(mode, {}))
    if mode == "single" and "cost" in reply:
        reply["cost"] = float(f"{single(reply['cost']):.9g}")
    if mode == "slightly-off" and "cost" in reply:
        reply["cost"] *= 1 + 1e-8
    print(json.dumps(reply), flush=mode != "no-flush")
if mode == "lingers":
    time.sleep(600)

"""A program that speaks just enough of both protocols to fail in a chosen way when it must move.

`python fake_engine.py FAULT [FILE]` starts a child of its own, and adds both their ids to FILE.
"""

import os
import subprocess
import sys
import time

fault, *id_file = sys.argv[1:]
if id_file:
    sleep = [sys.executable, "-S", "-c", "import time; time.sleep(600)"]
    child = subprocess.Popen(sleep, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    with open(id_file[0], "a") as file:  # noqa: PTH123
        print(os.getpid(), child.pid, file=file)
if fault == "stillborn":
    sys.exit("cannot open eval.dat")
if fault == "mute":
    time.sleep(600)

for line in sys.stdin:
    command, *arguments = line.split()
    if command == "quit":
        break
    if command in ("go", "genmove"):
        if fault == "hang":
            time.sleep(600)
        if fault == "die":
            sys.exit("out of \x1b[31mcheese")
        while fault == "flood":
            print("thinking " * 20)
        while fault == "endless":
            print("x" * 10_000, end="")
        print(f"=== {fault}/0/0" if command == "go" else f"= {fault}\n")
    elif command == "ping":
        print("=== h8\npong", *arguments)  # An answer to some earlier request.
    elif command not in ("nboard", "set", "move"):
        print("a banner\n=\n")
    sys.stdout.flush()

"""In the guest: runs each command that comes down the serial line, and answers with its status and output."""

import json
import os
import subprocess
from pathlib import Path

OUTPUT = Path("/share/output")
"""Not a pipe, which whatever a command leaves running would hold open. And the host can watch it grow."""

line = os.open("/dev/virtio-ports/bench", os.O_RDWR)
with os.fdopen(line) as orders, os.fdopen(os.dup(line), "w") as answers:
    print(json.dumps([0, "booted"]), file=answers, flush=True)
    for order in orders:
        OUTPUT.unlink(missing_ok=True)
        with OUTPUT.open("w") as output:
            status = subprocess.run(["bash", "-ec", json.loads(order)], stdout=output, stderr=output).returncode
        print(json.dumps([status, OUTPUT.read_text(errors="replace")]), file=answers, flush=True)

"""In the guest: runs each command that comes down the serial line, and answers with its status and output."""

import json
import os
import subprocess
import tempfile

line = os.open("/dev/virtio-ports/bench", os.O_RDWR)
with os.fdopen(line) as orders, os.fdopen(os.dup(line), "w") as answers:
    print(json.dumps([0, "booted"]), file=answers, flush=True)
    for order in orders:
        # Not a pipe, which whatever the command leaves running would hold open.
        with tempfile.TemporaryFile("w+", errors="replace") as output:
            status = subprocess.run(["bash", "-ec", json.loads(order)], stdout=output, stderr=output).returncode
            output.seek(0)
            print(json.dumps([status, output.read()]), file=answers, flush=True)

"""Runs each JSON string on standard input in an ipykernel, and prints its outputs as one line of JSON."""

import json
import sys

from jupyter_client.manager import start_new_kernel

manager, client = start_new_kernel(stdout=sys.stderr)
try:
    for line in sys.stdin:
        contents = []
        client.execute_interactive(json.loads(line), output_hook=lambda message: contents.append(message["content"]))
        print(json.dumps([content["data"] for content in contents if "data" in content]), flush=True)
finally:
    manager.shutdown_kernel(now=True)

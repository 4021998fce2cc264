"""Times a piece of code in a new process, so that no cache is warm."""

import json
import statistics
import subprocess
import sys

PEAK = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) // 1000"  # Linux
PROGRAM = """
import json, time
{setup}
started = time.process_time()
answer = {work}
seconds = time.process_time() - started
print(json.dumps([seconds, {peak}, answer]))
"""


def measure(setup, work, runs=5):
    """The median CPU seconds, the peak megabytes, and the answer."""
    command = [sys.executable, "-c", PROGRAM.format(setup=setup, work=work, peak=PEAK)]
    results = [json.loads(subprocess.check_output(command).splitlines()[-1]) for _ in range(runs)]
    seconds, megabytes, answers = zip(*results, strict=True)
    return statistics.median(seconds), max(megabytes), answers[0]

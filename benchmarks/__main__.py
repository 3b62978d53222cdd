"""`python -m benchmarks [NAME...]` prints each job's time beside its yardstick's, measured in the same run.

Every other module here has a `measure()` that returns rows of (job, yardstick, our seconds, its seconds).
"""

import os
import sys
from importlib import import_module
from pathlib import Path


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def main():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # users' commands start from cached bytecode
    names = sys.argv[1:] or sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py"))
    print("| Job | Time | Yardstick | Its time | Ratio |\n|---|--:|---|--:|--:|")
    for name in names:
        for job, yardstick, ours, theirs in import_module(f"benchmarks.{name}").measure():
            ratio = f"{theirs / ours:.3g}× faster" if ours < theirs else f"{ours / theirs:.3g}× as long"
            print(f"| {job} | {duration(ours)} | {yardstick} | {duration(theirs)} | {ratio} |", flush=True)


main()

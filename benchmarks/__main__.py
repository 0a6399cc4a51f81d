"""Print the benchmark table: `python -m benchmarks [GROUP ...]`, one group per `bench_*.py`."""

import os
import platform
import sys
from importlib import import_module
from pathlib import Path

GROUPS = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*"))


def main(groups: list[str]) -> None:
    if unknown := set(groups) - set(GROUPS):
        sys.exit(f"no group {', '.join(unknown)}; there are {', '.join(GROUPS)}")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for group in groups or GROUPS:
        print(f"\n## {group}\n\n| Work | Measured | Figure | Target | |\n|---|---|---|---|---|")
        for row in import_module(f"benchmarks.bench_{group}").rows():
            print(row, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])

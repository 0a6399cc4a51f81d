"""What the Python fuzz targets share. Each is a script that takes libFuzzer's options:

python fuzz/python/outputs.py -max_total_time=600 -timeout=10 -artifact_prefix=FOLDER/
"""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris


def fuzz(target: Callable[[bytes], None], seeds: Iterable[bytes]) -> None:
    """Run `target` on mutations of `seeds`, until it raises or the time is up."""
    with TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(seed)
        # Files among the arguments are findings to replay, and libFuzzer takes no corpus with them.
        replaying = any(Path(argument).is_file() for argument in sys.argv[1:])
        atheris.Setup(sys.argv if replaying else [*sys.argv, corpus], target)
        atheris.Fuzz()

"""The peer's end of `PythonPeer`, in bench/src/harness/python.rs."""

import sys
import time
from collections.abc import Callable


def serve(call: Callable[[], object]) -> None:
    """For each line of input, makes one call and prints the nanoseconds it took."""
    for _ in sys.stdin:
        start = time.perf_counter_ns()
        result = call()
        elapsed = time.perf_counter_ns() - start
        # Freeing the result is not part of the peer's time.
        del result
        print(elapsed, flush=True)

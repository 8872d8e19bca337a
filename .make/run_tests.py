"""Runs GoogleTest programs side by side, and ends with one line of totals."""

import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

TIME_LIMIT_SECONDS = 1200


@dataclass(frozen=True)
class Tally:
    passed: int
    failed: int


def count(heading: str, output: str) -> int:
    total = re.search(rf"^\[  {heading}  \] (\d+) tests?\b", output, re.MULTILINE)
    return int(total[1]) if total else 0


def run_suite(program: str) -> Tally:
    start = time.monotonic()
    run = subprocess.run(
        ["timeout", "--foreground", "--verbose", str(TIME_LIMIT_SECONDS), program],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        check=False,
    )
    passed, failed = count("PASSED", run.stdout), count("FAILED", run.stdout)
    if run.returncode != 0 or passed == 0:
        failed = max(failed, 1)  # A program that crashed, hung or has no tests reports no failure.
    verdict = f"FAILED, exit status {run.returncode}" if failed else "ok"
    summary = f"{program}: {verdict} ({passed + failed} tests, {time.monotonic() - start:.0f} s)"
    print(f"{run.stdout if failed else ''}{summary}\n", end="", flush=True)
    return Tally(passed, failed)


def main() -> None:
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        tallies = list(pool.map(run_suite, sys.argv[1:]))
    failed = sum(tally.failed for tally in tallies)
    print(f"{sum(tally.passed for tally in tallies)} passed, {failed} failed")
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()

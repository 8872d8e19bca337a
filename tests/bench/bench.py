"""Measures how fast mswat simulates on this host, and how much memory it takes."""

import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROUNDS = 3
RTL_PROGRAMS = ["lu", "raytrace"]
ISS_PROGRAM = "raytrace -- large"  # The default size is over before start-up has paid off.
CAMPAIGN = "lu -n 56 --kind stuck0,stuck1"


@dataclass(frozen=True)
class Run:
    result: dict[str, Any]
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float

    def per_cpu_second(self, count: str) -> float:
        return float(self.result[count]) / self.cpu_seconds


def run_mswat(mswat: str, command: str, arguments: str) -> Run:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as messages:
        result = Path(folder, "result.json")
        database = ["-o", f"{folder}/runs.db"] if command == "campaign" else []
        line = [mswat, command, "--json", str(result), *database, *shlex.split(arguments)]
        start = time.monotonic()
        child = subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=messages)
        _, status, usage = os.wait4(child.pid, 0)
        wall_seconds = time.monotonic() - start
        if status != 0:
            messages.seek(0)
            sys.exit(f"{messages.read()}`mswat {command} {arguments}` failed")
        cpu_seconds = usage.ru_utime + usage.ru_stime
        return Run(json.loads(result.read_text()), cpu_seconds, wall_seconds, usage.ru_maxrss / 1e3)


def peer_speed(command: str) -> float:
    run = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
    try:
        run.check_returncode()
        return float(run.stdout.split()[-1])
    except (subprocess.CalledProcessError, IndexError, ValueError):
        sys.exit(
            f"{run.stderr}PEER `{command}` gave no speed: "
            "it must succeed, and print its instructions per second last"
        )


def median_run(runs: list[Run]) -> Run:
    return sorted(runs, key=lambda run: run.cpu_seconds)[len(runs) // 2]


def show(name: str, figures: str, run: Run | None = None) -> None:
    memory = f", {run.peak_megabytes:.0f} MB" if run else ""
    print(f"{name:<16}{figures}{memory}", flush=True)


def bench_rtl(mswat: str, programs: list[str], peer: str | None) -> None:
    runs: dict[str, list[Run]] = {program: [] for program in programs}
    peer_speeds = []
    for _ in range(ROUNDS):  # Taking turns, so that a change in the host's load hits all alike.
        for program in programs:
            runs[program].append(run_mswat(mswat, "run", program))
        if peer:
            peer_speeds.append(peer_speed(peer))
    if peer:
        show("Peer", f"{statistics.median(peer_speeds) / 1e3:.0f} thousand instructions/s")
    for program in programs:
        run = median_run(runs[program])
        speed, hertz = run.per_cpu_second("instructions"), run.per_cpu_second("cycles")
        ratio = f" ({speed / statistics.median(peer_speeds):.2f} times the peer)" if peer else ""
        show(
            f"RTL {program if program in RTL_PROGRAMS else ''}",
            f"{speed / 1e3:.0f} thousand instructions/s{ratio}, {hertz / 1e3:.0f} kHz, "
            f"{speed / hertz:.2f} instructions/cycle",
            run,
        )


def bench_iss(mswat: str) -> None:
    run = median_run([run_mswat(mswat, "run", f"--iss {ISS_PROGRAM}") for _ in range(ROUNDS)])
    show("ISS", f"{run.per_cpu_second('instructions') / 1e6:.0f} million instructions/s", run)


def bench_campaign(mswat: str) -> None:
    run = run_mswat(mswat, "campaign", CAMPAIGN)
    speed = run.result["finished"] / run.wall_seconds
    show("Campaign", f"{speed:.2f} runs/s on {len(os.sched_getaffinity(0))} host cores", run)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mswat")
    parser.add_argument("--peer", help="a command that prints its instructions per second last")
    parser.add_argument("--program", help="arguments of `mswat run` to use for the RTL's speed")
    arguments = parser.parse_args()
    programs = [arguments.program] if arguments.program else RTL_PROGRAMS
    bench_rtl(arguments.mswat, programs, arguments.peer)
    bench_iss(arguments.mswat)
    bench_campaign(arguments.mswat)


if __name__ == "__main__":
    main()

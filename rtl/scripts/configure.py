"""Writes config_pkg.sv with the sizes that a TOML file overrides, after checking them."""

import argparse
import difflib
import re
import sys
import tomllib
from pathlib import Path

from config_limits import violations
from constants import Constant, read_constants

DEFAULTS = Path("rtl/config_pkg.sv")


def key_problem(name: str, value: object, defaults: dict[str, Constant]) -> str | None:
    if name not in defaults:
        spelling = {known.lower(): known for known in defaults}
        nearest = difflib.get_close_matches(name.lower(), spelling, n=1, cutoff=0)[0]
        return f"unknown key {name}: did you mean {spelling[nearest]}? {DEFAULTS} lists them all"
    if defaults[name].cpp_type == "bool":
        return None if type(value) is bool else f"{name} = {value!r}: it must be true or false"
    return None if type(value) is int else f"{name} = {value!r}: it must be a whole number"


def read_overrides(file: Path) -> dict[str, int]:
    try:
        overrides = tomllib.loads(file.read_text())
    except (OSError, ValueError) as error:
        sys.exit(f"{file}: {error}; expected lines such as `RobEntries = 64`")
    defaults = read_constants([DEFAULTS])
    problems = [it for pair in overrides.items() if (it := key_problem(*pair, defaults))]
    if not problems:
        problems = violations({name: it.value for name, it in defaults.items()} | overrides)
    if problems:
        sys.exit("\n".join(f"{file}: {problem}" for problem in problems))
    return overrides


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("overrides", type=Path)
    parser.add_argument("--output", type=Path, required=True)
    arguments = parser.parse_args()
    package = DEFAULTS.read_text()
    for name, value in read_overrides(arguments.overrides).items():
        package = re.sub(rf"(localparam \w+ {name} = )[^;]+", rf"\g<1>{value:d}", package)
    if not arguments.output.exists() or arguments.output.read_text() != package:
        arguments.output.write_text(package)


if __name__ == "__main__":
    main()

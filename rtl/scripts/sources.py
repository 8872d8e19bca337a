"""Prints the given SystemVerilog files and every file that they need, each after what it needs.

A module or package lives in the file of its own name, under rtl/ or beside a given file.
"""

import argparse
import re
from pathlib import Path

RTL = Path("rtl")
COMMENT_OR_STRING = re.compile(r'//[^\n]*|/\*.*?\*/|"[^"\n]*"', re.DOTALL)
PACKAGE_USE = re.compile(r"\b(\w+)\s*::")
INSTANCE = re.compile(r"\b(\w+)(?=\s*#\s*\(|\s+\w+\s*(?:\[[^\]]*\]\s*)?\()")


def names_used(file: Path) -> list[str]:
    text = COMMENT_OR_STRING.sub("", file.read_text())
    return PACKAGE_USE.findall(text) + INSTANCE.findall(text)


def in_dependency_order(tops: list[Path], library: dict[str, Path]) -> list[Path]:
    ordered: list[Path] = []
    seen: set[Path] = set()

    def visit(file: Path) -> None:
        if file in seen:
            return
        seen.add(file)
        for name in names_used(file):
            if name in library:
                visit(library[name])
        ordered.append(file)

    for top in tops:
        visit(library[top.stem])
    return ordered


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tops", type=Path, nargs="+")
    parser.add_argument("--replace", type=Path, help="stands in for the file of the same name")
    arguments = parser.parse_args()
    files = sorted(RTL.rglob("*.sv"))
    files += [file for top in arguments.tops for file in top.parent.glob("*.sv")]
    files += arguments.tops + ([arguments.replace] if arguments.replace else [])
    print(*in_dependency_order(arguments.tops, {file.stem: file for file in files}))


if __name__ == "__main__":
    main()

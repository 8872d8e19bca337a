"""Turns the localparams and enumerators of SystemVerilog packages into C++, linker or assembler
symbols. The output file's suffix (.h, .ld or .inc) chooses which."""

import argparse
import re
import sys
from dataclasses import dataclass
from pathlib import Path

COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
DECLARATION = re.compile(
    r"localparam\s+(?P<type>[^=;]+?)\s+(?P<name>\w+)\s*=(?P<value>[^;]+);"
    r"|typedef\s+enum\b[^{]*\{(?P<enumerators>[^}]*)\}"
)
BASED_NUMBER = re.compile(r"\d*'([bdh])([0-9a-fA-F_]+)")
CAST = re.compile(r"\w+'(?=\()")
RADIX = {"b": 2, "d": 10, "h": 16}
CPP_TYPES = {"int": "int", "bit": "bool", "paddr_t": "std::uint32_t", "word_t": "std::uint64_t"}


@dataclass(frozen=True)
class Constant:
    cpp_type: str
    value: int


def evaluate(expression: str, known: dict[str, Constant]) -> int:
    python = BASED_NUMBER.sub(lambda number: str(int(number[2], RADIX[number[1]])), expression)
    python = re.sub(r"\w+::", "", CAST.sub("", python))
    python = " ".join(python.replace("$clog2", "clog2").replace("/", "//").split())
    names = {name: constant.value for name, constant in known.items()}
    functions = {"__builtins__": {}, "clog2": lambda value: (value - 1).bit_length()}
    try:
        return int(eval(python, functions, names))
    except (SyntaxError, NameError, TypeError):
        sys.exit(
            f"cannot evaluate `{expression.strip()}` for software: "
            "use only numbers, earlier names, arithmetic, casts and $clog2"
        )


def read_constants(packages: list[Path]) -> dict[str, Constant]:
    known: dict[str, Constant] = {}
    text = COMMENT.sub("", "\n".join(package.read_text() for package in packages))
    for declaration in DECLARATION.finditer(text):
        if declaration["name"]:
            value = evaluate(declaration["value"], known)
            fitting_type = "std::uint64_t" if value >> 32 else "unsigned"
            cpp_type = CPP_TYPES.get(declaration["type"], fitting_type)
            known[declaration["name"]] = Constant(cpp_type, value)
            continue
        value = -1
        for enumerator in declaration["enumerators"].split(","):
            name, _, expression = enumerator.partition("=")
            value = evaluate(expression, known) if expression else value + 1
            known[name.strip()] = Constant("unsigned", value)
    return known


def cpp_literal(constant: Constant) -> str:
    if constant.cpp_type == "bool":
        return "true" if constant.value else "false"
    return str(constant.value) if constant.cpp_type == "int" else hex(constant.value)


def render(constants: dict[str, Constant], suffix: str) -> list[str]:
    items = constants.items()
    if suffix == ".ld":
        return [f"PROVIDE({name} = {constant.value:#x});" for name, constant in items]
    if suffix == ".inc":
        return [f".equ {name}, {constant.value:#x}" for name, constant in items]
    body = [f"inline constexpr {it.cpp_type} {name} = {cpp_literal(it)};" for name, it in items]
    return ["#pragma once", "#include <cstdint>", "", "namespace soc {", *body, "}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", type=Path, nargs="+")
    parser.add_argument("--output", type=Path, required=True)
    arguments = parser.parse_args()
    lines = render(read_constants(arguments.packages), arguments.output.suffix)
    origin = " and ".join(map(str, arguments.packages))
    arguments.output.write_text("\n".join([f"/* Generated from {origin}. */", *lines, ""]))


if __name__ == "__main__":
    main()

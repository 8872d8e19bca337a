"""The sizes that the RTL can be built with."""

from collections.abc import Container
from dataclasses import dataclass


@dataclass(frozen=True)
class Limit:
    allowed: Container[int]
    wording: str


def between(low: int, high: int) -> Limit:
    return Limit(range(low, high + 1), f"from {low} to {high}")


def power_of_two(low: int, high: int) -> Limit:
    powers = [1 << shift for shift in range(high.bit_length()) if 1 << shift >= low]
    return Limit(powers, f"a power of two from {low} to {high}")


LIMITS = {
    "Cores": between(4, 8),
    "Width": power_of_two(2, 4),
    "RobEntries": power_of_two(16, 256),
    "WindowEntries": power_of_two(8, 64),
    "IntRegisters": power_of_two(64, 256),
    "FpRegisters": power_of_two(64, 256),
    "LoadQueueEntries": power_of_two(4, 64),
    "StoreQueueEntries": power_of_two(4, 64),
    "BranchEntries": power_of_two(4, 64),
    "PredictorEntries": power_of_two(64, 4096),
    "TlbEntries": power_of_two(8, 256),
    "AluUnits": between(1, 4),
    "LoadUnits": between(1, 2),
    "StoreUnits": between(1, 2),
    "FpAddUnits": between(1, 2),
    "DivideLatency": between(8, 68),
    "FpDivideLatency": between(12, 64),
    "L1iBytes": power_of_two(4096, 65536),
    "L1dBytes": power_of_two(4096, 65536),
    "L1Ways": power_of_two(2, 8),
    "L1dMisses": power_of_two(2, 8),
    "L2Bytes": power_of_two(65536, 16777216),
    "L2Ways": power_of_two(2, 8),
    "L2Transactions": power_of_two(4, 32),
    "L2HitLatency": between(6, 32),
    "L2MissLatency": between(20, 250),
    "CheckpointSlots": power_of_two(4, 8),
    "TraceFifoWords": power_of_two(8, 64),
    "UndoLogLines": power_of_two(4096, 2097152),
    "UartOutputBytes": power_of_two(64, 65536),
}

# The first of each pair may not exceed the second.
ORDERED = [("WindowEntries", "RobEntries"), ("AluUnits", "Width"), ("L1dBytes", "L2Bytes")]


def violations(sizes: dict[str, int]) -> list[str]:
    out_of_range = [
        f"{name} = {sizes[name]}: it must be {limit.wording}"
        for name, limit in LIMITS.items()
        if sizes[name] not in limit.allowed
    ]
    return out_of_range or [
        f"{lesser} = {sizes[lesser]} exceeds {greater} = {sizes[greater]}: "
        f"set {lesser} to {sizes[greater]} or less, or raise {greater}"
        for lesser, greater in ORDERED
        if sizes[lesser] > sizes[greater]
    ]

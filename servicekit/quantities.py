"""Kubernetes quantities of CPU and memory."""

import math
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Annotated

from pydantic import AfterValidator

from toolcrib.messages import Text
from toolcrib.validation import Trimmed, Unacceptable

_QUANTITY = re.compile(r"([0-9]{1,15}(?:\.[0-9]{0,9})?|\.[0-9]{1,9})([A-Za-z]*)")
_MILLICORES = {"": 1000, "m": 1}
_BYTES = {"": 1, "k": 10**3, "M": 10**6, "G": 10**9, "T": 10**12, "Ki": 2**10, "Mi": 2**20, "Gi": 2**30, "Ti": 2**40}


def parse_cpu(text: str) -> int:
    """In thousandths of a core."""
    return _parse(text, _MILLICORES, Text('Must be a number of cores, such as "500m" or "2".'))


def parse_memory(text: str) -> int:
    """In bytes. "512m" and "1GB" are refused: Kubernetes reads the first as half a byte, and the second not at all."""
    advice = Text('Must be an amount of memory, such as "512Mi" or "2Gi".')
    amount = _parse(text, _BYTES, advice)
    # Nobody who types "512" means bytes.
    if 0 < amount < _BYTES["M"]:
        raise Unacceptable(advice)
    return amount


def _parse(text: str, units: dict[str, int], advice: Text) -> int:
    match = _QUANTITY.fullmatch(text)
    if not match or match[2] not in units or (amount := math.ceil(Decimal(match[1]) * units[match[2]])) >= 2**62:
        raise Unacceptable(advice)
    return amount


def cores(millicores: int) -> float:
    return millicores / 1000


def gibibytes(memory_bytes: int) -> float:
    return round(memory_bytes / 2**30, 3)


def spell_memory(memory_bytes: int) -> str:
    unit = next(unit for unit in ("Gi", "Mi", "Ki", "") if memory_bytes % _BYTES[unit] == 0)
    return f"{memory_bytes // _BYTES[unit]}{unit}"


def _checked_with(parse: Callable[[str], int]) -> AfterValidator:
    def check(text: str) -> str:
        parse(text)
        return text

    return AfterValidator(check)


Cpu = Annotated[Trimmed, _checked_with(parse_cpu)]
Memory = Annotated[Trimmed, _checked_with(parse_memory)]

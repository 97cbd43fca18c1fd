"""Rule switches: the values that a study may set under `rules:`."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from evenhand.errors import InputError, quoted, suggestion

Value = bool | int | str | list[int]
Origin = Literal["book", "published", "house"]

TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
LONGEST_LIST = 100


def whole_number(value: object, low: int, high: int) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        raise InputError(
            f"{quoted(value)} is not a whole number. Write one from {low:,} to {high:,}."
        )
    if not low <= value <= high:
        raise InputError(f"{value} is out of range. Write a number from {low:,} to {high:,}.")
    return int(value)


def truth(value: object) -> bool:
    if str(value).lower() not in TRUTH:
        raise InputError(f"{quoted(value)} is neither true nor false. Write one of the two.")
    return TRUTH[str(value).lower()]


@dataclass(frozen=True)
class Switch:
    """One rule value. Its type is that of its default: a flag, a number, a word or a list."""

    name: str
    default: Value
    meaning: str
    _: KW_ONLY
    low: int = 0
    high: int = 1000
    choices: tuple[str, ...] = ()
    origin: Origin = "house"

    def check(self, value: object) -> Value:
        """The value in its proper type. Raises InputError if the switch cannot take it."""
        if isinstance(self.default, bool):
            return truth(value)
        if isinstance(self.default, int):
            return whole_number(value, self.low, self.high)
        if isinstance(self.default, str):
            if value not in self.choices:
                advice = suggestion(value, self.choices)
                raise InputError(f"{quoted(value)} is not a choice here. {advice}")
            return str(value)
        if not isinstance(value, list) or not 0 < len(value) <= LONGEST_LIST:
            raise InputError(
                f"this must be a list of 1 to {LONGEST_LIST} numbers, such as {self.default}."
            )
        return [whole_number(number, self.low, self.high) for number in value]

    @property
    def allowed(self) -> str:
        if isinstance(self.default, bool):
            return "true, false"
        if isinstance(self.default, str):
            return ", ".join(self.choices)
        span = f"{self.low} to {self.high}"
        return span if isinstance(self.default, int) else f"a list, each {span}"


def show(value: object) -> str:
    """A value as a study file spells it."""
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value).lower() if isinstance(value, bool) else str(value)

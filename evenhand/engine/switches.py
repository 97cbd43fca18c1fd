"""Rule switches: the values that a study may set under `rules:`."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from evenhand.errors import InputError, quoted, suggestion

Value = bool | int | str | list[int] | dict[str, Any]
"""A dict has one key, BY_SEAT or BY_PLAYERS."""
Origin = Literal["book", "published", "house"]

TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
LONGEST_LIST = 100
BY_SEAT, BY_PLAYERS, OTHERWISE = "by_seat", "by_players", "otherwise"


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
    by_seat: bool = False
    """Whether each seat may have its own value."""

    def check(self, value: object) -> Value:
        """The value in its proper type. Raises InputError if the switch cannot take it."""
        if isinstance(value, dict) and list(value) == [BY_PLAYERS]:
            given = value[BY_PLAYERS]
            if not (isinstance(given, dict) and given):
                example = f"{{{BY_PLAYERS}: {{2: {show(self.default)}}}}}"
                raise InputError(f"give a value for each player count, as in {example}.")
            keys = [key if key == OTHERWISE else _player_count(key) for key in given]
            return {BY_PLAYERS: dict(zip(keys, map(self._for_seats, given.values()), strict=True))}
        return self._for_seats(value)

    def _for_seats(self, value: object) -> Value:
        if not isinstance(value, dict):
            return self.check_one(value)
        if list(value) != [BY_SEAT]:
            advice = suggestion(next(iter(value), ""), (BY_SEAT, BY_PLAYERS))
            raise InputError(f"a value that varies has one key, {BY_PLAYERS} or else {BY_SEAT}, "
                             f"which may stand inside it. {advice}")  # fmt: skip
        if not self.by_seat:
            raise InputError("this rule is the same for every seat. Write one value.")
        if not (isinstance(values := value[BY_SEAT], list) and 0 < len(values) <= LONGEST_LIST):
            example = ", ".join([show(self.default)] * 2)
            raise InputError(f"list a value for each seat, as in {{{BY_SEAT}: [{example}]}}.")
        return {BY_SEAT: list(map(self.check_one, values))}

    def check_one(self, value: object) -> Value:
        if isinstance(self.default, bool):
            return truth(value)
        if isinstance(self.default, int):
            return whole_number(value, self.low, self.high)
        if isinstance(self.default, str):
            if not isinstance(value, str) or value not in self.choices:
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


def _player_count(key: object) -> str:
    if not str(key).isdecimal():
        raise InputError(f"{quoted(key)} is no player count. Write a number, or '{OTHERWISE}'.")
    return str(int(str(key)))


def at_table(value: Value, players: int) -> Value | None:
    """What a checked value comes to for so many players. None if it does not say."""
    if isinstance(value, dict) and BY_PLAYERS in value:
        own = value[BY_PLAYERS].get(str(players), value[BY_PLAYERS].get(OTHERWISE))
        return None if own is None else at_table(own, players)
    if not isinstance(value, dict):
        return value
    if len(seats := value[BY_SEAT][:players]) < players:
        raise InputError(
            f"{BY_SEAT} gives {len(seats)} of the {players} seats a value. Give one to each, or "
            f"put it under {BY_PLAYERS}."
        )
    alike: Value = seats[0]
    return alike if seats.count(alike) == players else {BY_SEAT: seats}


def each_seat(value: Value, players: int) -> list[Any]:
    return list(value[BY_SEAT]) if isinstance(value, dict) else [value] * players


def show(value: object) -> str:
    """A value as a study file spells it."""
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {show(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(show, value))}]"
    return str(value).lower() if isinstance(value, bool) else str(value)

"""A set of numbers from 0 to 62, held in one `i64`. The empty set is 0, and `|` joins two."""

from mypy_extensions import i64


def just(number: i64) -> i64:
    """The set of one."""
    return 1 << number


def has(numbers: i64, number: i64) -> bool:
    return (numbers >> number) & 1 == 1


def has_several(numbers: i64) -> bool:
    return numbers & (numbers - 1) != 0


def has_all(numbers: i64, wanted: i64) -> bool:
    return not wanted & ~numbers


def set_of(numbers: list[int]) -> i64:
    return sum([1 << number for number in set(numbers)])

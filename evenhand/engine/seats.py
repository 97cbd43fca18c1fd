"""What people call the seats. Code and SQL number them from 0."""


def ordinal(place: int) -> str:
    ending = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def seat_name(seat: int) -> str:
    """Seat 0 is the 1st seat."""
    return f"{ordinal(seat + 1)} seat"

from evenhand import Bot


class Money(Bot):
    """Buys only money and land, and so many copies of one other card if it is told to."""

    weights = {"card": 0, "copies": 0}  # noqa: RUF012

    def __init__(self):
        self.bought = 0

    def choose(self, view, actions):
        offers = {action.item: action for action in actions if action.kind != "done"}
        if actions[0].kind == "play":
            return actions[0]
        supply = view.facts["supply"]
        left = {card.name: count for card, count in supply.items()}["Manor"]
        extra = list(supply)[int(self.weights["card"]) - 1]  # By its row in the table, from 1.
        wanted = [extra.name] if self.bought < self.weights["copies"] else []
        order = ["Manor", *["Farm"] * (left <= 4), *["Cottage"] * (left <= 2), "Guinea", *wanted]
        name = next((name for name in [*order, "Shilling"] if name in offers), None)
        self.bought += name in wanted
        return offers.get(name, "done")

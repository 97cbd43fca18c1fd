"""Plays its dearest card, trades when it gains by it, and otherwise hits the face."""

from evenhand import Bot


def stats(creature):
    return (
        (creature["attack"], creature["health"])
        if isinstance(creature, dict)
        else (creature.attack, creature.health)
    )


class Trader(Bot):
    def choose(self, view, actions):
        plays, attacks = ([a for a in actions if a.kind == kind] for kind in ("play", "attack"))
        if plays:
            return max(plays, key=lambda a: a.component.cost)
        own, theirs = (
            [stats(c) for c in view.facts["boards"][seat]] for seat in (view.seat, 1 - view.seat)
        )
        is_lethal = sum(own[n][0] for n in {a.details[0] for a in attacks}) >= view.total(
            "life", 1 - view.seat
        )

        def worth(action):
            (attack, health), target = own[action.details[0]], action.details[1]
            if target == "face":
                return 99 if is_lethal else 0.5
            back, toughness = theirs[target]
            return (back + toughness) * (attack >= toughness) - (attack + health) * (back >= health)

        return max(attacks, key=worth)

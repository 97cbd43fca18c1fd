"""What a person at Oranges and Lemons is asked, and told of each move beforehand."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from evenhand.engine.transcript import Event, events
from evenhand.tabletop import Board, Option, Seen
from evenhand.words import counted, listed

from . import pieces

CHOICES = ("St Helen's", "Old Bailey", "Shoreditch", "Stepney")
FULL = "Your storage is full at present, and a good that does not fit is not gained."
PASS = Option("pass", None, {})


def _votes(seen: Seen) -> str:
    votes = sorted(row.number("votes") for row in seen.rows("vote_tiles"))
    return f"{votes[0]} to {votes[-1]}"


def _is_a_good_too_many(seen: Seen, option: Option) -> bool:
    is_a_good = any(good[:-1] in option.details["offer"] for good in pieces.GOODS)
    return option.item == "St John's" and is_a_good and not seen.position.room()


def _offered(seen: Seen, location: str, spot: Any) -> str:
    """What a spot's own words leave out."""
    at, rules = seen.position, seen.rules
    if (prices := pieces.prices_at(rules, location)) and spot.level > 0:
        return (
            f"For {prices[spot.level - 1]} gold: {pieces.level_gives(rules, location, spot.level)}"
        )
    if prices:
        return f"Your next level, for {listed(map(str, prices), 'or')} gold"
    if "blue" in spot.text:
        return "It does nothing now. Next turn it is placed first, or second to the St John's bell"
    most = pieces.carries(rules, at.player.transport)
    bell = rules["old_bailey_bell"] if "Old Bailey" in seen.facts["bells"] else 0
    extra = (
        f" The bell's owner first sends back {bell} of {rules['ships_drawn'] + bell}."
        if bell
        else ""
    )
    earlier = " A worker on an earlier spot takes one first." if spot.position > 1 else ""
    limit = f"up to {most}" if most.isdecimal() else "with no limit"
    return {
        "St Katherine's": f"Sell those that you then have, {limit}",
        "St Helen's": (
            f"Buy up to {rules['shares_per_purchase']} or sell any, at {at.share_price} gold each"
        ),
        "Old Bailey": (
            f"{rules['ships_drawn']} ships from the bag will be on offer.{extra}{earlier} Take "
            "one, at no more cost"
        ),
        "Shoreditch": f"Buy or sell goods at the market's prices, {limit}",
        "Stepney": "Pay a cargo's goods, for its points and gold",
        "St Paul's": (
            f"Pay {at.recruit_cost()} goods of any colour, for another worker from next turn"
        ),
        "Bow": (
            f"A tile has {_votes(seen)} votes. The most votes win "
            f"{listed(map(str, rules['election_points']))} points at the end, by place"
        ),
    }.get(location, "")


def _investing(seen: Seen, option: Option) -> list[str]:
    reward, at = seen.row("ships", str(option.item)).text("reward"), seen.position
    if option.kind != "invest" or not any(good[:-1] in reward for good in pieces.GOODS):
        return [reward.capitalize()]
    spare = counted(max(at.storage(seen.decider) - at.all_goods(seen.decider), 0), "good")
    return [reward.capitalize(), f"You have room for {spare}. Any more are sold when the turn ends"]


class Advice(Board):
    def stage(self, seen: Seen) -> str:
        return f"Turn {seen.round} of {self.rules['rounds']}"

    def question(self, seen: Seen) -> Sequence[str]:
        at, seat, where = (
            seen.position,
            seen.decider,
            pieces.spot_words(seen.facts["acting on"] or ""),
        )
        if at.phase.name == "PLACING":
            left = seen.facts["order track"].count(seat)
            said = (
                "Workers act once all are placed, from location 1 to 16. Each asks before it "
                "spends."
            )
            return [f"Place a worker ({left} left in this turn)", said]
        asked = {
            "ACTING": f"Your worker acts at {where}",
            "REDIRECTING": f"Your St Paul's bell may redirect the worker at {where}",
            "MOVING_BELL": "Your bell was displaced. Where does it go?",
            "RETURNING_SHIP": "Your Old Bailey bell sends one ship back. Which?",
            "PAYING_CUBES": f"Pay {counted(at.cubes_owed, 'good')}, one at a time",
            "STORING": (
                f"You hold {at.all_goods(seat)} goods and can store {at.storage(seat)}. Give one up"
            ),
        }
        return [asked[at.phase.name]] if at.phase.name in asked else super().question(seen)

    def follows_from(self, option: Option, event: Event) -> bool:
        """The next workers may act at once, and the turn may end."""
        own = {"discard": ("cargo", "recruit", "overflow"), "sell": ("sell", "overflow")}
        is_a_bonus = option.kind in ("sell", "shares", "bell") and event.cause == "bell_power"
        is_here = event.item in ("St Katherine's", "St Helen's", "Whitechapel")
        return event.cause in own.get(option.kind, (option.kind,)) or (is_a_bonus and is_here)

    def preview(self, seen: Seen, option: Option, usual: str) -> str:
        (kind, item, details), rules, seat = option, self.rules, seen.decider
        name, own, said = str(item), seen.facts["players"][seat], list[str]()
        if kind in ("place", "redirect"):
            said = [_offered(seen, name, pieces.spots_at(seen, name)[details["position"]])]
            said += ["It acts there at once"] if kind == "redirect" else []
            usual = usual and f"{usual} now"
        elif kind == "bell":
            held = seen.facts["bells"].get(item)
            said = [f"Power: {pieces.BELLS[name].format(**rules)}"]
            whose = "your own" if held and held["seat"] == seat else "a rival's"
            said += [f"It displaces {whose} bell, which must then move"] if held else []
        elif kind == "lend":
            said = [pieces.level_gives(rules, "St Martin's", own["loans"] + 1)]
        elif kind == "upgrade":
            level = pieces.TRANSPORTS.index(own["transport"]) + 1
            said = [pieces.level_gives(rules, "Aldgate", level).capitalize()]
        elif kind == "sell":
            if self.tried(seen, option).holdings[seat].transactions > own["transaction marker"]:
                said = [
                    f"A transaction, worth {counted(rules['transaction_points'], 'point')} at the "
                    "end"
                ]
        elif seen.has_row(name, "ships"):
            said, usual = _investing(seen, option), ""
            said += ["It has moved the share price already"] if kind == "discard" else []
        elif kind == "cargo":
            card, usual = pieces.cargo_piece(seen, item), ""
            said = [f"Pay {card.text[0]}, for {card.corner}", *card.text[1:]]
            said += (
                ["You then name the goods, one at a time"]
                if self.tried(seen, option).cubes_owed
                else []
            )
        elif kind == "recruit":
            said = [f"Pay {seen.position.recruit_cost()} goods of your choice, one at a time"]
        elif kind == "vote" and item:
            said = [f"It has {counted(seen.row('vote_tiles', name).number('votes'), 'vote')}"]
        elif kind == "vote":
            said = [f"Keep a secret tile of {_votes(seen)} votes, for the election at the end"]
        elif kind == "discard" and seen.position.phase.name == "STORING":
            said = ["The market has no room for it, so it brings no gold"]
        elif kind == "shares" and details["buying"]:
            said = [
                f"Ships move the price, up to {rules['highest_share_price']}. Shares are sold for "
                "you at the end"
            ]
        elif kind == "pass":
            said = ["This worker does nothing, and is placed last in the next turn"]
        return ". ".join(filter(None, (usual, *said)))

    def idle_workers(self, seen: Seen, option: Option) -> dict[str, str]:
        """The decider's workers that would do nothing after that move, each with why.

        The turn is played out on a copy. Nobody places another worker, and rivals' workers decline.
        The decider's take each action in full, unless it is a choice among different things.
        """
        twin, seat = self.tried(seen, option), seen.decider
        items, chosen = list(twin.ruleset.items), dict[str, int]()
        while twin.round == seen.round and not twin.over:
            legal, where = twin.legal_actions(), items[twin.box.spots[twin.spot].item]
            acts = twin.seat == seat and twin.phase.name == "ACTING"
            if acts and where in CHOICES:
                chosen.setdefault(where, twin.log.rows())
            twin.apply(legal[-2 if acts and where not in CHOICES else -1])
        reasons = {
            "no_transport": f"a worker of yours carries only {seen.position.capacity()}",
            "no_storage": "you will have too little room to store it",
            "no_gold": "you will have too little gold",
            "no_goods": "you will lack the goods",
            "wrong_level": "that will not be your next level",
            "none_left": "none will be left for you",
        }
        idle = {}
        for number, row in enumerate(events(twin.ruleset, twin.log)):
            if row.kind == "declined" and row.seat == seat and row.cause in reasons:
                earlier = listed((x for x, at in chosen.items() if at < number), "or")
                unless = earlier and f", unless your worker at {earlier} changes that"
                idle[f"{row.item} {row.amount}"] = reasons[row.cause] + unless
        return idle

    def warning(self, seen: Seen, option: Option) -> str:
        if seen.position.phase.name == "REDIRECTING" and option.kind == "done":
            reason = self.idle_workers(seen, option).get(seen.facts["acting on"].partition(" (")[0])
            return f"It will be wasted there: {reason}." if reason else ""
        if option.kind != "place":
            return FULL if option.kind == "redirect" and _is_a_good_too_many(seen, option) else ""
        here, idle = f"{option.item} {option.details['position']}", self.idle_workers(seen, option)
        said = [f"As things stand it will be wasted: {idle[here]}."] if here in idle else []
        already = self.idle_workers(seen, PASS) if idle.keys() - {here} else {}
        others = ((spot, why) for spot, why in idle.items() if spot not in (here, *already))
        said += [f"It would waste your worker at {spot}: {why}." for spot, why in others]
        said += [FULL] if _is_a_good_too_many(seen, option) else []
        if "blue" in option.details["offer"] and seen.round == self.rules["rounds"]:
            said += ["There is no next turn."]
        return " ".join(said)

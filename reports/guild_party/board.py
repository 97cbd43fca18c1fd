"""Guild Party's table: the spawn track, the quests with their needs, and each guild."""

from __future__ import annotations

from collections import Counter as Tally
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import Any, ClassVar

from evenhand.engine import Row, seat_name
from evenhand.engine.transcript import Event
from evenhand.tabletop import Area, Board, Chapter, Counter, Option, Piece, Seen, Token
from evenhand.words import counted, listed

STATS = {"str": "STR", "int": "INT", "agi": "AGI", "armor": "armour", "healing": "healing"}
NEEDS = {"str": "STR", "int": "INT", "agi": "AGI", "damage": "protection"}
RARITIES = {"common": "#3f7fc4", "rare": "#8a63b8", "legendary": "#e08a2e"}
PRINTED_TRACK = 5
FIELD_BITS = 15  # The rules keep the four stats in one number.


def _figures(amounts: Mapping[str, int]) -> str:
    return " · ".join(
        f"{amount}\N{NO-BREAK SPACE}{name}" for name, amount in amounts.items() if amount
    )


def _printed(seen: Seen, piece: Mapping[str, Any]) -> tuple[str, Row, str]:
    """Its table and row, and the prefix of the columns of the side that is up."""
    if piece["exp"] is not None:
        side = "levelled_" * (piece["exp"] >= seen.rules["level_exp"])
        return "guild_masters", seen.row("guild_masters", piece["name"]), side
    table = "adventurers" if seen.has_row(piece["name"], "adventurers") else "quests"
    return table, seen.row(table, piece["name"]), ""


def _unpacked(stats: int) -> Tally[str]:
    fields = enumerate(NEEDS.values())
    return Tally({name: (stats >> FIELD_BITS * n) % (1 << FIELD_BITS) for n, name in fields})


def _strength(
    seen: Seen, seat: int, pieces: Iterable[Any], has_company: bool = False
) -> Tally[str]:
    """As the rules count it, with loot and abilities."""
    guild = seen.position.guilds[seat]
    return _unpacked(sum(guild.stats_of(x) - x.lone_bonus() * has_company for x in pieces))


def _parties(seen: Seen, post: int, joiner: Any = None) -> dict[int, list[Any]]:
    """By seat. `joiner` is a piece that the decider may add."""
    guilds = enumerate(seen.position.guilds)
    found = {n: [x for x in own.pieces if x.post == post or x is joiner] for n, own in guilds}
    return {seat: party for seat, party in found.items() if party}


def _lacks(seen: Seen, post: int, joiner: Any = None) -> str:
    """What the parties still need for the quest. Nothing, if they would complete it."""
    quest, parties = seen.position.quest_at(post), _parties(seen, post, joiner)
    needs = _unpacked(quest.needs)
    for seat, party in parties.items():
        needs -= _strength(seen, seat, party, len(parties) > 1)
    tags = reduce(or_, (piece.card.tags for party in parties.values() for piece in party), 0)
    row = seen.row("quests", quest.name)
    names = row.table.column("requires").choices
    missing = [names[n] for n in row.choices("requires") if not tags >> n & 1]
    return " · ".join(filter(None, [_figures(needs), *missing]))


def _needs(row: Row) -> str:
    figures = _figures({label: row.number(stat) for stat, label in NEEDS.items()})
    return " · ".join(filter(None, (figures, row.text("requires"))))


def _card(seen: Seen, piece: Mapping[str, Any], key: str) -> Piece:
    (table, row, side), name = _printed(seen, piece), piece["name"]
    if table == "quests":
        text = [row.text("loot")]
    else:
        stats = _figures({label: row.number(side + stat) for stat, label in STATS.items()})
        calling = " · ".join(filter(None, (row.text("class"), row.text("skills"))))
        text = [stats, calling, row.text(side + "ability")]
    card = seen.card(name, table, text=list(filter(None, text)), key=f"{key} {name}")
    card.corner = f"{card.corner} silver" if key.endswith("hand") else ""
    if piece["exp"] is not None:
        card.corner, card.tokens = f"{piece['exp']} exp", [Token("Guild Master")]
    if (post := piece.get("assigned to")) is not None and seen.facts["places"][post]:
        card.tokens = [*card.tokens, Token(f"→ {seen.facts['places'][post]}", colour="#7a6410")]
    card.spent = bool(piece.get("exhausted"))
    card.tokens = [*card.tokens, *[Token("exhausted")] * card.spent]
    return card


def _quest(seen: Seen, post: int, name: str) -> Piece:
    row = seen.row("quests", name)
    text = [
        f"Needs {_needs(row)}",
        *[f"Loot, {row.text('loot')}"] * bool(row.text("loot")),
        row.text("rarity"),
    ]
    sent = _parties(seen, post)
    parties = [
        Token(
            _figures(_strength(seen, seat, party, len(sent) > 1)) or "0",
            seat,
        )
        for seat, party in sent.items()
    ]
    colour, corner = RARITIES[row.text("rarity")], f"{row.text('exp')} exp"
    return seen.card(name, "quests", text=text, corner=corner, colour=colour, tokens=parties)


def _track(seen: Seen) -> list[Piece]:
    by_tracks = seen.rules["difficulty_model"] == "tracks"
    track, now = seen.rules["difficulty"] if by_tracks else PRINTED_TRACK, seen.facts["next step"]
    rows = [row for row in seen.rows("spawn_tracks") if row.number("difficulty") == track]
    return [
        Piece(
            f"Step {step}",
            [row.text("effect") or "none"],
            tokens=[Token("next", colour="#c8453b")] * (step == now and not seen.over),
            spent=step < now,
            placeholder=row.is_placeholder,
        )
        for step, row in sorted((row.number("step"), row) for row in rows)
    ]


def _guild(seen: Seen, seat: int) -> Area:
    pieces, own = seen.facts["guilds"][seat], "own" if seat == seen.decider else "ally"
    hand = [_card(seen, {"name": n, "exp": None}, f"{own} hand") for n in seen.zone("hands", seat)]
    pieces = sorted(pieces, key=lambda piece: piece["exp"] is None)
    loot = [piece for piece in pieces if seen.has_row(piece["name"], "quests")]
    guild = [_card(seen, piece, own) for piece in pieces if piece not in loot]
    able = (x for x in seen.position.guilds[seat].pieces if x.card.can_go and not x.exhausted)
    ready, facts = _figures(_strength(seen, seat, able)), seen.facts
    handled = facts["cards in the action"] if facts["action under way"] in ("sell", "trade") else []
    aside = [
        _card(seen, {"name": n, "exp": None}, "aside") for n in handled if seat == seen.decider
    ]
    return seen.player(seat, [
        Counter("actions left", seen.facts["actions left"][seat]),
        Counter("extra parties", seen.position.guilds[seat].spare_parties()),
        Area(f"Guild, with {ready or 'nobody'} ready", guild),
        Area("Loot", [_card(seen, piece, own) for piece in loot]),
        Area("Hand", hand, folded=seat not in (seen.decider, seen.seat)),
        Area(f"Given up to {facts['action under way']}", aside),
    ])  # fmt: skip


class GuildPartyBoard(Board):
    ledgers: ClassVar = {
        "score": "quest done|quests done",
        "members": "member|members",
        "silver": "silver",
        "exp": "exp",
    }
    kinds: ClassVar = {
        "onboard": "Onboard: pay to bring cards into your guild",
        "contract": "Contract: exhaust members for silver",
        "sell": "Sell cards from your hand",
        "trade": "Trade cards from your hand",
        "quest": "Choose from the list, or on the table",
    }
    causes: ClassVar = {
        "setup": "set-up",
        "quest": "quests completed",
        "onboard": "onboarding",
        "contract": "a contract",
        "sell": "a sale",
    }
    notes: ClassVar = {
        "guild_master": "{who} takes {item} as a Guild Master",
        "levelled": "{item} turns to the stronger side",
        "drew": "{who} draws {item}",
        "ability": "{who} uses the ability of {item}",
        "party": "{who} sends a party of {amount} to {item}",
        "completed": "{item} is completed",
        "loot": "{who} keeps {item} as loot",
        "step": "spawn step {amount}: {item}",
        "appeared": "{item} appears ({cause})",
        "replaced": "{item} is discarded",
    }
    phases: ClassVar = {"step": "The monster phase", "party": "The quest is resolved"}

    def explain(self, seen: Seen) -> Sequence[str]:
        left = [seen.row("quests", name) for name in seen.facts["places"] if name]
        rarities = Tally(row.text("rarity") for row in left)
        kinds = ", ".join(f"{count} {rarity}" for rarity, count in rarities.items())
        return [f"To win, no quest may be left. Still in play: {kinds}."] * bool(left)

    def describe(self, option: Option, usual: str) -> str:
        quest = option.details.get("quest")
        words = usual.replace("closes the party", "sends nobody else")
        return f"{words} to {quest}" if quest and words.startswith("sends") else words

    def stage(self, seen: Seen) -> str:
        quests = sum(map(bool, seen.facts["places"]))
        last = seen.round + sum(not step.spent for step in _track(seen)) - 1
        return f"Round {seen.round} of {last}, with {counted(quests, 'quest')} left"

    def question(self, seen: Seen) -> Sequence[str]:
        at, facts, rules = seen.position, seen.facts, self.rules
        phase, post = at.phase.name, facts["quest under way"]
        quest = "" if post is None else facts["places"][post]
        if phase == "CHOOSING_ACTION":
            number = rules["actions_per_round"] + 1 - facts["actions left"][seen.decider]
            return [f"Choose action {number} of {rules['actions_per_round']}"]
        if phase == "TAKING_ACTION":
            return [
                f"{facts['action under way'].capitalize()} more cards in this action, or finish it"
            ]
        if phase == "CHOOSING_QUEST":
            failed = listed(facts["places"][n] for n in facts["called off"])
            said = f"The party for {failed} fell short, so it was not sent." if failed else ""
            only = "Only quests that you and the later seats might complete are offered."
            return ["Take on a quest, or stop", said, only]
        if phase == "FORMING_PARTY":
            lacks, is_own = _lacks(seen, post), at.leader == seen.decider
            needs = f"It still needs {lacks}." if lacks else "The party is strong enough already."
            ask = "Who goes to" if is_own else f"Will you join the {seat_name(at.leader)} at"
            silver = at.unpromised_silver(seen.decider)
            return [f"{ask} {quest}?", f"{needs} You have {silver} silver left for members."]
        asked = {
            "GIVING_EXP": f"{quest} is completed. Who takes its experience?",
            "GIVING_LOOT": f"{quest} is completed. Who keeps it as loot?",
            "OVER_HAND_LIMIT": f"Discard down to {rules['hand_limit']} cards",
        }
        return [asked[phase]] if phase in asked else super().question(seen)

    def follows_from(self, option: Option, event: Event) -> bool:
        return option.kind != "quest" and event.cause in (option.kind, "ability")

    def sending(self, seen: Seen, name: str) -> str:
        at = seen.position
        guild = at.guilds[seen.decider]
        piece = next(
            x for x in guild.pieces if x.card.name == name and x.post < 0 and not x.exhausted
        )
        adds, lacks = _figures(_strength(seen, seen.decider, [piece])), _lacks(seen, at.post, piece)
        fee = (
            f"{self.rules['quest_fee']} silver if the party sets out"
            if guild.is_paid(piece)
            else "Free"
        )
        return (
            f"{fee}. Adds {adds or 'no strength'}. "
            f"{f'Then it needs {lacks}' if lacks else 'That is enough'}"
        )

    def preview(self, seen: Seen, option: Option, usual: str) -> str:
        kind, item, _ = option
        rules, phase, said = self.rules, seen.position.phase.name, ""
        if kind == "scout":
            again = seen.facts["scouted"][seen.decider]
            said = f"Draw {counted(rules['repeat_scout_draw' if again else 'scout_draw'], 'card')}"
        elif kind == "regroup":
            said = (
                f"This round you may send {rules['regroup_parties']} more party, with no Guild "
                "Master"
            )
        elif kind == "trade":
            said = f"Discard it, and draw {rules['trade_draw']} when the action is finished"
        elif kind == "contract":
            said = "It cannot go on a quest this round"
        elif kind == "onboard":
            card = {"name": item, "exp": 0 if phase == "PICKING_MASTER" else None}
            said = ". ".join(_card(seen, card, "").text)
        elif phase == "CHOOSING_QUEST" and item:
            row = seen.row("quests", item)
            said = f"Needs {_needs(row)}. Gives {row.text('exp')} exp" + " and loot" * bool(
                row.text("loot")
            )
        elif phase == "FORMING_PARTY" and item:
            said = self.sending(seen, item)
        elif kind == "done":
            usual = usual if phase == "TAKING_ACTION" else ""
            said = {
                "CHOOSING_ACTION": "Give up this action",
                "CHOOSING_QUEST": (
                    "Once every seat has stopped, the parties set out and monsters spawn"
                ),
            }.get(phase, "")
        return ". ".join(filter(None, (usual, said)))

    def warning(self, seen: Seen, option: Option) -> str:
        at = seen.position
        if option.kind != "done" or at.phase.name != "FORMING_PARTY" or not _lacks(seen, at.post):
            return ""
        unless = (
            "Unless a later seat makes that up, nobody"
            if seen.decider + 1 < seen.players
            else "Nobody"
        )
        return f"The party lacks {_lacks(seen, at.post)}. {unless} is sent, and nothing is paid."

    def remark(self, before: Seen, after: Seen) -> str:
        at, post = before.position, before.facts["quest under way"]
        if at.phase.name != "FORMING_PARTY" or not (lacks := _lacks(before, post)):
            return ""
        goes_on = after.position.phase.name == "FORMING_PARTY"
        return (
            ""
            if goes_on
            else f"The party for {at.quest_at(post).name} lacks {lacks}, and is not sent"
        )

    def rulebook(self) -> Sequence[Chapter]:
        rules = self.rules
        match = "exceed" if rules["strict_totals"] else "reach"
        return [
            ("The aim", [
                "You win together by completing every quest. You lose if "
                f"{rules['quest_limit']} are in play, or when the spawn track reaches its end.",
            ]),
            ("Actions", [
                f"Each seat takes {rules['actions_per_round']} actions in a round, one at a time. "
                "In one action you may onboard, contract, sell or trade as many cards as you like.",
                f"Scout: draw {rules['scout_draw']} cards, or {rules['repeat_scout_draw']} if you "
                "have already scouted in this round.",
                "Onboard: pay the silver in a card's corner, and it joins your guild.",
                f"Contract: exhaust a member for {rules['contract_silver']} silver. It cannot "
                "quest until the next round.",
                f"Sell: discard a card for {rules['sell_silver']} silver. Trade: discard a card, "
                f"and draw {rules['trade_draw']}.",
                "Regroup: you may send one more party in this round, with no Guild Master.",
            ]),
            ("Quests", [
                "Each seat in turn picks quests and names who goes. Later seats may then add a "
                "party of their own. Each party needs a Guild Master or a Regroup.",
                f"Together they must {match} each of the quest's figures, and have any class or "
                "skill that it names. Protection is armour plus healing, set against the quest's "
                "damage.",
                f"A member costs {rules['quest_fee']} silver to send. Guild Masters are free, and "
                "so is loot, which goes with one. A party that falls short stays at home and "
                "costs nothing.",
                "A Guild Master takes the quest's exp, and grows stronger at "
                f"{rules['level_exp']}. At {rules['second_master_exp']} you gain a second. A "
                "quest with loot is kept, and works from the next round.",
            ]),
            ("The monster phase", [
                "The next step of the spawn track adds quests. Then each seat discards down to "
                f"{rules['hand_limit']} cards, and exhausted members are ready again.",
            ]),
        ]  # fmt: skip

    def tell(self, event: Event) -> str:
        return "" if event.kind in ("quests", "members", "score") else super().tell(event)

    def concerns(self, option: Option) -> Sequence[str]:
        kind, item, details = option
        if kind == "quest" or kind == "contract":
            return [f"own {item}" if details or kind == "contract" else str(item)]
        return [f"own hand {item}"] if item else []

    def draw(self, seen: Seen) -> Sequence[Area]:
        places = enumerate(seen.facts["places"])
        quests = [_quest(seen, post, name) for post, name in places if name]
        title = (
            f"Quests: {len(quests)} in play, and the game is lost at {seen.rules['quest_limit']}"
        )
        masters = ({"name": name, "exp": 0} for name in seen.zone("masters on offer"))
        return [
            Area("Spawn track", _track(seen), layout="tiles", wide=True),
            Area(title, quests, wide=True),
            Area("Guild Masters on offer", [_card(seen, one, "own hand") for one in masters]),
            *(_guild(seen, seat) for seat in range(seen.players)),
        ]

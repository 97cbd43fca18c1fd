"""Refuses components and switches that the rules would ignore, or that cannot make a game."""

from evenhand.engine import (
    CHOICE,
    NONE,
    WHEN,
    Effect,
    InputError,
    Problems,
    Row,
    Ruleset,
    Setup,
    quoted,
)

from . import words as w
from .components import Components, track_rows
from .stats import LARGEST

# Each table of cards, and the prefixes of the columns for the sides of its cards.
SIDES = {"adventurers": [""], "guild_masters": ["", "levelled_"], "quests": []}
STAT_COLUMNS = ("str", "int", "agi", "armor", "healing")


def _why_useless(effect: Effect, moment: int, is_member: bool) -> str:
    if effect.amount == 0:
        return "its amount is 0"
    if effect.verb == w.PAY_LESS and moment != w.ONBOARD:
        return "only onboarding can cost less"
    if effect.verb == w.QUEST_FREE and not is_member:
        return "only members are paid to quest"
    too_late = moment == w.COMPLETING
    if effect.verb == w.READY_MEMBERS and moment == w.ROUND_START:
        return "every member is ready at the start of a round"
    if effect.verb == w.READY_MEMBERS or effect.verb == w.EXTRA_PARTY:
        too_late = too_late or moment == w.QUEST
    elif effect.verb != w.GAIN_STAT and effect.verb != w.QUEST_FREE:
        too_late = False
    return "the round's parties are formed by then" if too_late else ""


def _why_too_late(clause: Effect, effect: Effect, moment: int) -> str:
    """Choices and triggers come once the action, or the quest, is over."""
    is_bonus = effect.verb in (w.GAIN_STAT, w.QUEST_FREE) and moment == w.QUEST
    if clause.verb in (CHOICE, WHEN) and (is_bonus or effect.verb == w.PAY_LESS):
        return "a choice or a price comes only once the action is over"
    is_lone = any(condition.count.thing == w.ALLIES for condition in clause.conditions)
    if is_lone and is_bonus and effect.verb == w.QUEST_FREE:
        return "the fee is due before anyone knows who will join"
    return ""


def _check_ability(row: Row, column: str) -> None:
    effects = row.effects(column)
    triggers = {(e.when.verb, e.when.what, e.when.which) for e in effects if e.when is not None}
    if len(triggers) > 1:
        raise row.error(column, "a card has one trigger. Keep one.")
    for clause in effects:
        when = clause.when
        moment = NONE if when is None else when.what + w.ONBOARD * (when.verb == w.ON_CLASS)
        for effect in clause.within():
            reason = _why_useless(effect, moment, row.table.name == "adventurers")
            reason = reason or _why_too_late(clause, effect, moment)
            if reason:
                raise row.error(
                    column,
                    f"{quoted(effect.text)} would do nothing: {reason}. Change or remove it.",
                )


def _check_protection(row: Row, side: str) -> None:
    for column in (side + "armor", side + "healing"):
        if row.number(column) and row.choice("class") not in (w.TANK, w.HEALER):
            raise row.error(column, "only tanks and healers protect. Write 0, or change the class.")


def _check_cards(setup: Setup, problems: Problems) -> None:
    tables_by_name: dict[str, str] = {}
    stat_points = 0
    for table, sides in SIDES.items():
        for row in setup.rows(table):
            first = tables_by_name.setdefault(row.text("name"), table)
            if first != table:
                problems.add(row.place.in_column("name"), f"{first} has this name too. Change one.")
            for column in [side + "ability" for side in sides] or ["loot"]:
                with problems.at():
                    _check_ability(row, column)
                bonuses = [int(e.amount) for e in row.effects(column) if e.verb == w.GAIN_STAT]
                stat_points += row.copies * sum(bonuses)
            for side in sides:
                with problems.at():
                    _check_protection(row, side)
                stat_points += row.copies * sum([row.number(side + c) for c in STAT_COLUMNS])
    if stat_points > LARGEST:
        raise setup.error(
            "adventurers",
            f"the stats and bonuses of all cards add up to {stat_points:,}, over the limit of "
            f"{LARGEST:,}. Use fewer cards or smaller numbers.",
        )


def _check_step(row: Row, expected: int, is_last: bool) -> None:
    effects = row.effects("effect")
    if row.number("step") != expected:
        raise row.error("step", f"this track has no step {expected}. Number its steps from 1.")
    loses = any(effect.verb == w.DEATH for effect in effects)
    if loses != is_last or (loses and len(effects) > 1):
        raise row.error("effect", "write 'lose the game' as a track's last step, and only there.")
    for effect in effects:
        if effect.amount == 0 or effect.other_amount == 0:
            raise row.error("effect", f"{quoted(effect.text)} has a 0 in it. Write 1 or more.")
        if effect.verb == w.CHAOS and effect.what == effect.which:
            raise row.error("effect", f"{quoted(effect.text)} names one rarity twice. Change one.")


def _check_tracks(setup: Setup, problems: Problems) -> None:
    tracks: dict[int, list[Row]] = {}
    for row in sorted(setup.rows("spawn_tracks"), key=lambda row: row.number("step")):
        tracks.setdefault(row.number("difficulty"), []).append(row)
    for rows in tracks.values():
        with problems.at():
            for number, row in enumerate(rows, 1):
                _check_step(row, number, number == len(rows))


def _check_set_up(setup: Setup, box: Components) -> None:
    if not box.track:
        raise setup.error(
            "spawn_tracks",
            f"the printed track has {len(track_rows(setup))} steps, so a game cannot start on step "
            f"{setup.number('difficulty')}. Add steps, or lower difficulty.",
        )
    for rarity, deck, dealt in zip(w.RARITIES, box.quest_decks, box.starting_quests, strict=True):
        if deck.size() < dealt:
            raise setup.error(
                "quests", f"set-up deals {dealt} {rarity} quests, of {deck.size()}. Add more."
            )
    if not 0 < sum(box.starting_quests) < box.quest_limit:
        raise InputError(
            f"set-up deals {sum(box.starting_quests)} quests, which ends the game at once. Make "
            "starting_commons, starting_rares and starting_legendaries add up to at least 1, and "
            f"to less than quest_limit ({box.quest_limit})."
        )
    if not (setup.flag("chaos_steps") or box.chaos_per_common):
        raise InputError(
            "chaos_per_common does nothing without chaos_steps. Set only one to false."
        )
    if len(box.masters) < setup.players:
        raise setup.error("guild_masters", f"{setup.players} players need one each. Add more.")
    if box.adventurer_deck.size() < max(dealt := sum(setup.by_seat("starting_hand")), 1):
        raise setup.error(
            "adventurers",
            f"{box.adventurer_deck.size()} cards are too few to deal {dealt} to "
            f"{setup.players} players. Add cards, or lower starting_hand.",
        )


def unpack(setup: Setup, ruleset: Ruleset) -> Components:
    box, problems = Components(setup, ruleset), Problems()
    _check_tracks(setup, problems)
    with problems.at():
        _check_cards(setup, problems)
    with problems.at():
        _check_set_up(setup, box)
    problems.raise_any()
    return box

"""The monster phase: one step of the spawn track."""

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import ABSENT, NO_SEAT, NONE, Dispatch, Effect, zeros

from . import words as w
from .components import Step
from .position import Position


def count_board(at: Position) -> vec[i64]:
    """What a step can count: the quests of each rarity, and then the players."""
    counts = zeros(w.PER_PLAYER + 1)
    for number in at.board.items:
        counts[at.box.quests[number].rarity] += 1
    counts[w.PER_PLAYER] = at.players
    return counts


def quests_drawn(effect: Effect, counts: vec[i64]) -> i64:
    if effect.which == ABSENT:
        return effect.amount
    return effect.amount * (counts[effect.which] // max(effect.other_amount, i64(1)))


def draw_quests(at: Position, rarity: i64, count: i64, cause: i64, step: i64) -> None:
    for _ in range(count):
        number = at.decks[rarity].draw()
        if number == NONE:
            return
        at.board.add(number)
        item = at.box.quests[number].item
        at.note(NO_SEAT, w.APPEARED, step, w.BY_RARITY[rarity], item)
        at.change(NO_SEAT, w.QUESTS, 1, cause, item)


def discard_quests(at: Position, rarity: i64, count: i64, step: i64, cause: i64) -> None:
    """Those that have been in play longest go first."""
    post: i64 = 0
    while count > 0 and post < at.board.size():
        quest = at.quest_at(post)
        if quest.rarity == rarity:
            at.decks[rarity].discard(at.board.take_at(post))
            at.note(NO_SEAT, w.REPLACED, step, w.BY_RARITY[rarity], quest.item)
            at.change(NO_SEAT, w.QUESTS, -1, cause, quest.item)
            count -= 1
        else:
            post += 1


def unleash_chaos(at: Position, old: i64, new: i64, count: i64, step: i64) -> None:
    """Quests of one rarity make way for those of another, as far as that deck can replace them."""
    supply = at.decks[new].available()
    discarded = drawn = min(count, supply)
    if old == w.COMMON and not at.box.chaos_per_common and supply > 0:
        discarded, drawn = count, 1
    discard_quests(at, old, discarded, step, w.BY_CHAOS)
    draw_quests(at, new, drawn, w.BY_CHAOS, step)


def draw_by_effect(at: Position, effect: Effect, before: vec[i64], step: i64) -> None:
    draw_quests(at, effect.what, quests_drawn(effect, before), w.BY_SPAWN, step)


take_effect = Dispatch[i64, [Position, Effect, vec[i64], i64], None]({
    w.SPAWN: draw_by_effect,
    w.SPAWN_PER_SEVERAL: draw_by_effect,
    w.CHAOS: lambda at, effect, before, step: unleash_chaos(
        at, effect.what, effect.which, before[effect.what], step
    ),
    w.DEATH: lambda at, effect, before, step: None,  # `spawn` has ended the game by then.
}, phrases=w.SPAWNS)  # fmt: skip


def spawn(at: Position, step: Step) -> str:
    """Carry out the step. Returns the reason if it loses the game, and otherwise nothing."""
    at.note(NO_SEAT, w.STEP, step.number, w.BY_SPAWN, step.item)
    before = count_board(at)
    for effect in step.effects:
        if effect.verb == w.DEATH:
            return w.TIMEOUT
        take_effect(effect.verb, at, effect, before, step.number)
    return w.OVERRUN if at.board.size() >= at.box.quest_limit else ""

"""One game that people are playing. It is its seed and its moves, and is saved after each."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from msgspec import Struct

from evenhand.bots.roster import STANDARD, make_bot
from evenhand.engine import SCORE, Actions, State, Stream, kind_of
from evenhand.engine.bot import Bot
from evenhand.engine.log import NO_SEAT
from evenhand.engine.play import decide
from evenhand.errors import AuthorError, IllegalMoveError, InputError, explained, quoted
from evenhand.loading.watchdog import watched
from evenhand.play.marking import write_example
from evenhand.play.move_log import MOVES_TOLD, Line, MoveLog
from evenhand.play.rota import Rota
from evenhand.play.venue import Venue
from evenhand.positions.moves import spellings
from evenhand.positions.words import as_an_order
from evenhand.results import write_json
from evenhand.study.saved_games import (
    OTHER_RULES,
    PERSON,
    SavedMove,
    has_the_rules,
    read_saved,
)
from evenhand.tabletop.board import Chapter
from evenhand.tabletop.offers import Offer, offers
from evenhand.tabletop.outcome import Outcome, outcome_as_stored
from evenhand.tabletop.preview import Preview
from evenhand.tabletop.rulebook import rulebook
from evenhand.tabletop.scene import Area, Scenes
from evenhand.tabletop.seen import open_sides
from evenhand.tabletop.stepwise import Stepwise
from evenhand.tabletop.story import Heading, Story, played, scores_in
from evenhand.workflow.kept_rules import GONE, keep_rules
from evenhand.workflow.replaying import stepwise
from evenhand.workflow.seating import Seating

# The bots play on for no longer than this before the table is shown again.
SECONDS_UNSEEN = 0.1


class RefusedError(Exception):
    """A request that does not fit the game as it stands. Nothing was changed."""


class Screen(Struct, kw_only=True):
    """All that the screen is sent."""

    revision: int
    names: list[str]
    left_out: str
    """Why the game is no playtest, if it is not."""
    can_undo: bool
    can_call_off: str = ""
    """The last step of a move that is still under way. Taking it back is no undo."""
    can_carry_over: bool = False
    """Whether it is unfinished, and has other rules than the study's."""
    fault: str = ""
    warning: str = ""
    news: str = ""
    pass_to: int | None = None
    """The person who must take the screen before anything more is shown."""
    goes_round: bool = False
    """Whether all take it in turn, so that nobody can tell who has something to do."""
    viewer: int | None = None
    decider: int | None = None
    round: int = 0
    stage: str = ""
    question: Sequence[str] = ()
    sides: Sequence[int] = ()
    scores: Sequence[int | None] = ()
    """None for one that is secret."""
    parts: list[dict[str, Any]] = []
    scene: int | None = None
    before: int | None = None
    """The table when the viewer last moved."""
    entries: list[Line] = []
    offers: list[Offer] = []
    hint: int | None = None
    outcome: Outcome | None = None
    deal: int | None = None
    verdict: str = ""
    """Whether it is a playtest, and what that means for a game of these seats."""


def _action(game: Stepwise, move: SavedMove) -> int | None:
    state = game.state
    legal = [] if state.over or state.seat != move.seat else state.legal_actions()
    alike = (action for action in legal if game.describe(action) == move.words)
    return next((action for place, action in enumerate(alike) if place == move.place), None)


class Session:
    def __init__(self, venue: Venue, number: int) -> None:
        self.venue, self.number, self.file = venue, number, venue.files()[number]
        self.saved = saved = read_saved(self.file)
        self.people = [seat for seat, bot in enumerate(saved.seats) if bot == PERSON]
        self.cover()
        bots = [bot or ("a person" if self.people[1:] else "you") for bot in saved.seats]
        setting = f"Variant '{saved.variant}' of the study '{venue.record.name}'"
        self.heading = Heading(number, venue.record.game.title, setting, bots)
        self.fault, self.is_sound = "", False
        self.is_of_today = self.is_carrying_over = False
        self._seating: Seating | None = None
        self.rota = Rota(None, self.people)
        self.restore()

    def cover(self) -> None:
        """Of several people, any may now be looking. So one must ask before their secrets show."""
        self.viewer = None if self.people[1:] else self.people[0]

    @property
    def seating(self) -> Seating:
        """It has the rules that the game was begun under, however their files are edited."""
        if not self._seating:
            self._seating, self.is_of_today = self.venue.reopen(self.saved)
            if self.is_of_today:
                keep_rules(self._seating)
        return self._seating

    def _follow_data(self) -> None:
        """Code that reads a file during play would see an edit at once, so it goes to the copy."""
        try:
            if self._seating:
                self._seating.require_same_data()
        except (InputError, AuthorError):
            self._seating, self.is_of_today, self.is_carrying_over = None, False, False
            self.restore()

    def carry_over(self, revision: int) -> None:
        """Play the moves so far under the study's rules as they are now."""
        self._require(revision)
        if self.saved.wins:
            raise RefusedError("A finished game keeps its rules.")
        self.venue.read_again()
        self._seating = self.venue.seating(self.saved.variant, self.saved.seats)
        self.is_of_today = self.is_carrying_over = True
        self.restore()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """An error in the designer's code becomes `fault`. The saved moves are still good."""
        try:
            with watched():
                yield
        except RefusedError:
            raise
        except Exception as error:
            self.fault = explained(error)
            self.is_sound = False

    def restore(self) -> None:
        """Play the saved moves again. `fitting` counts those that the rules allow."""
        self.fitting, self.fault = -1, ""
        self.cover()
        self.hint: int | None = None
        self.before: dict[int, Area] = {}
        moves, self.bots = self.saved.moves, dict[tuple[int, str], Bot]()
        with self._guarded():
            self.game = game = stepwise(self.seating, self.saved.seed, self.heading)
            self.log, self.fitting = MoveLog(game, self.people, True), 0
            # Who is called by a secret faction shows only from the move before.
            untold = 0 if self._hides_factions else max(len(moves) - MOVES_TOLD, 0)
            for place, move in enumerate(moves):
                if (action := _action(game, move)) is None:
                    raise InputError(
                        f"Move {place + 1} of this game, {quoted(move.words)}, is not legal under "
                        "the rules as they are now. Undo to before it, or put the rules back."
                    )
                if place == untold and place:
                    self.log = MoveLog(game, self.people, False)
                (game if place < untold else self.log).apply(action)
                self.fitting += 1
            self.rota = Rota(game.ruleset, self.people)
            self.rota.follow(game.state, self.log.is_called)
            self._settle()
            self.is_sound = True

    def _settle(self) -> None:
        """The moves must lead where they did, unless the game is being carried over."""
        if self.is_carrying_over:
            self._note_standing()
            self._save()
        elif not self._is_as_saved():
            raise InputError(GONE)
        elif self.is_of_today and not self.saved.game:
            self._note_rules()
            self._save()

    def _is_as_saved(self) -> bool:
        saved, state = self.saved, self.game.state
        has_its_end = not saved.wins or (state.over and state.wins() == saved.wins)
        return has_its_end and (saved.scores or saved.standing) in ([], scores_in(state))

    def _note_standing(self) -> None:
        saved, state = self.saved, self.game.state
        saved.carried_over |= self.is_carrying_over and saved.standing not in ([], scores_in(state))
        saved.standing = scores_in(state)
        if state.over:
            saved.scores, saved.wins = saved.standing, state.wins()

    def _note_rules(self) -> None:
        self.saved.rules, self.saved.game = keep_rules(self.seating), self.seating.loaded.name

    def _recover(self) -> None:
        """Go back to the position before whatever failed, and keep the word of it."""
        if not self.is_sound:
            fault = self.fault
            self.restore()
            self.fault = fault

    def _save(self, is_news: bool = True) -> None:
        saved, venue = self.saved, self.venue
        if self.is_carrying_over:
            is_same = has_the_rules(saved, self.seating.record, self.seating.cell, venue.folder)
            saved.carried_over |= bool(saved.moves) and not is_same
            self._note_rules()
            self.is_carrying_over = False
        saved.revision += is_news
        try:
            write_json(self.file, self.saved)
        except OSError as error:
            raise InputError(f"could not be saved ({error.strerror}).", at=self.file) from None

    def _bots_choice(self, name: str) -> int:
        seat, record, cell = self.game.state.seat, self.venue.record, self.seating.cell
        if (seat, name) not in self.bots:
            spec = self.seating.spec(record.bots[name])
            bot = make_bot(self.seating.loaded, self.game.ruleset, spec, cell.rules)
            bot.sit_down(Stream(self.saved.seed + len(self.saved.moves), "bot", seat))
            self.bots[seat, name] = bot
        return decide(self.game.state, self.bots[seat, name], Actions())

    def _apply(self, action: int, **judged: Any) -> None:
        game, state, saved = self.game, self.game.state, self.saved
        words, legal = game.describe(action), state.legal_actions()
        place = [game.describe(other) for other in legal[: legal.index(action)]].count(words)
        move = SavedMove(state.seat, words, place, **judged)
        self.log.apply(action)
        woken = self.rota.woken
        self.rota.follow(state, self.log.is_called)
        if self.rota.woken != woken:
            self.cover()
        saved.moves.append(move)
        self._note_standing()
        self.fitting, self.hint = len(saved.moves), None

    @property
    def _hides_factions(self) -> bool:
        return getattr(self.game.ruleset, "hides_factions", False)

    def _play_bots(self) -> None:
        """Among secret factions, nobody may learn whose turns these are, or how many."""
        state, until = self.game.state, time.monotonic() + SECONDS_UNSEEN
        while not state.over and state.seat not in self.people:
            self._apply(self._bots_choice(self.saved.seats[state.seat]))
            self._save(is_news=not self._hides_factions)
            if time.monotonic() > until and not self._hides_factions:
                break

    def _require(self, revision: int, is_deciding: bool = False) -> None:
        self._follow_data()
        if revision != self.saved.revision:
            raise RefusedError("The game has moved on since this page was drawn.")
        if is_deciding and not (self.is_sound and self._is_deciding(self.game.state)):
            raise RefusedError("It is not your move.")

    def _is_deciding(self, state: State) -> bool:
        return not state.over and state.seat == self.viewer and self._pass_to() is None

    def _judged(self, action: int, legal: list[int]) -> dict[str, Any]:
        """Beside the choice of `standard`, unless its looking ahead meets a fault in the rules."""
        game = self.game
        with suppress(Exception), watched():
            other = self._bots_choice(STANDARD)
            return {
                "kind": game.kinds[kind_of(action)],
                "offered": list(dict.fromkeys(game.kinds[kind_of(one)] for one in legal)),
                "bots_kind": game.kinds[kind_of(other)],
                "agreed": game.describe(other) == game.describe(action),
            }
        return {}

    def move(self, revision: int, choice: int) -> None:
        """`choice` is a place among the view's offers. The bots then reply."""
        self._require(revision, is_deciding=True)
        with self._guarded():
            game, legal = self.game, self.game.state.legal_actions()
            if not 0 <= choice < len(legal):
                raise RefusedError("That is not one of the legal moves.")
            self.fault, action = "", legal[choice]
            if not self._open_step():
                self.before[game.state.seat] = game.draw(self.viewer)
            is_a_step = not self.rota.waiting and Preview(game.state).shows_nothing_new(action)
            judged = self._judged(action, legal) if legal[1:] else {}
            self._apply(action, is_a_step=is_a_step, **judged)
            self._save()
            self._play_bots()
        self._recover()

    def advance(self, revision: int) -> None:
        self._require(revision)
        if self.is_sound:
            with self._guarded():
                self._play_bots()
            self._recover()

    def ask(self, revision: int) -> None:
        """What `standard` would do."""
        self._require(revision, is_deciding=True)
        with self._guarded():
            self.hint = self.game.state.legal_actions().index(self._bots_choice(STANDARD))
            self.saved.helped = True
            self._save()
        self._recover()

    def _last_choice(self) -> int | None:
        """The place of the last move that a person made, if the rules still allow it."""
        moves = enumerate(self.saved.moves[: self.fitting + 1])
        return max((place for place, move in moves if move.seat in self.people), default=None)

    def _open_step(self) -> bool:
        return any(move.is_a_step for move in self.saved.moves[-1:])

    def call_off(self, revision: int) -> None:
        """The person has learnt nothing from the step, so the game is still a playtest."""
        self._require(revision, is_deciding=True)
        if not self._open_step():
            raise RefusedError("There is no step to call off.")
        viewer, before = self.viewer, self.before
        self._go_back(len(self.saved.moves) - 1)
        self.viewer, self.before = viewer, before

    def _can_undo(self) -> bool:
        """Not while the screen goes round, when it would tell that someone has been woken."""
        is_going_round = self.is_sound and self.rota.waiting and self._pass_to() is not None
        return self._last_choice() is not None and not (self.saved.wins or is_going_round)

    def undo(self, revision: int) -> None:
        self._require(revision)
        if not self._can_undo():
            raise RefusedError("There is no move to take back.")
        self.saved.helped = True
        self._go_back(self._last_choice() or 0)

    def _go_back(self, place: int) -> None:
        del self.saved.moves[place:]
        self.saved.standing = []
        was_carrying_over = self.is_carrying_over
        self._save()
        self.is_carrying_over = was_carrying_over  # The new rules may end the game here.
        self.restore()

    def sit(self, revision: int) -> None:
        """The person who is to decide takes the screen."""
        self._require(revision)
        if self.is_sound and self.rota.waiting:
            self.viewer = self.rota.take_turn()
        elif (waiting := self._pass_to()) is not None:
            self.viewer = waiting

    def _pass_to(self) -> int | None:
        state = self.game.state if self.is_sound else None
        if state and (waiting := self.rota.waiting):
            is_seated = waiting[0] == self.rota.woken and state.seat == self.viewer
            return None if is_seated else waiting[0][1]
        if not state or state.over or state.seat == self.viewer:
            return None
        return state.seat if state.seat in self.people else None

    def _needs_a_cover(self) -> bool:
        """Whether the people at the screen would be shown different things, or might be."""
        if self.game.state.choices_held() or (self._hides_factions and self.people[1:]):
            return True
        first, *others = ((self.game.draw(n), self.log.entries[n]) for n in self.people)
        return any(other != first for other in others)

    def view(self) -> Screen:
        self._follow_data()
        saved, venue = self.saved, self.venue
        if self.is_sound and self._hides_factions and not self.fault:
            self.advance(saved.revision)
        view = Screen(
            revision=self.saved.revision,
            names=self.heading.names,
            left_out=OTHER_RULES,
            can_undo=self._can_undo(),
            can_carry_over=not (self.is_of_today or saved.wins),
        )
        if self.is_of_today:
            view.left_out = venue.why_no_playtest(saved)
        view.verdict = venue.verdict(saved.seats, view.left_out)
        if self.is_sound:
            with self._guarded():
                self._fill(view)
        if saved.wins and not self.is_sound:
            view.scores, view.deal = saved.scores, saved.deal
            view.outcome = outcome_as_stored(
                saved.scores, saved.wins, self.fault, venue.record.game.cooperative
            )
        else:
            view.fault = self.fault
        return view

    def _fill(self, view: Screen) -> None:
        game, state, waiting = self.game, self.game.state, self._pass_to()
        view.goes_round = waiting is not None and bool(self.rota.waiting)
        if view.goes_round or (waiting is not None and self._needs_a_cover()):
            view.pass_to = waiting
            return
        self.viewer = viewer = self.viewer if waiting is None else waiting
        onlooker = NO_SEAT if viewer is None else viewer
        view.viewer, view.round = viewer, state.round
        view.scores = [state.total_seen_by(onlooker, n, SCORE) for n in range(state.players)]
        view.decider, view.sides = None if state.over else state.seat, open_sides(state)
        if viewer is None and not state.over:
            return  # A bot is to move, and nobody has yet taken the screen.
        shown = Scenes()
        view.scene = shown.add(scene := game.draw(None if state.over else viewer))
        seen = game.seen(viewer)
        view.stage = (
            "The game is over" if state.over else game.asked(lambda board: str(board.stage(seen)))
        )
        view.before = shown.add(self.before[viewer]) if viewer in self.before else None
        view.parts, view.warning = shown.parts(), game.fault
        view.entries = self.log.entries[self.people[0] if viewer is None else viewer]
        if state.over:
            view.outcome, view.deal = game.outcome(), self.saved.deal
        elif self._is_deciding(state):
            if not (legal := state.legal_actions()):
                raise IllegalMoveError(f"seat {state.seat} has no legal action in this position")
            view.offers, view.hint = offers(game, legal, scene), self.hint
            view.question = game.asked(lambda board: [str(x) for x in board.question(seen) if x])
            if self._open_step():
                view.can_call_off = as_an_order(self.log.last_words)

    def rulebook(self) -> list[Chapter]:
        if not self.is_sound:
            raise RefusedError(self.fault)
        return rulebook(self.game)

    def mark_as_wrong(self, revision: int) -> str:
        """Says where the example went."""
        self._require(revision)
        if not self.is_sound:
            raise RefusedError(self.fault)
        saved, moves = self.saved, []
        game = stepwise(self.seating, saved.seed, self.heading)
        for move in saved.moves:
            action = _action(game, move) or 0
            moves.append((move.seat, spellings(game.state)[action]))
            game.apply(action)
        rules, study = self.seating.loaded.sources.path, self.venue.study
        return write_example(self.seating, rules, study, self.number, saved.seed, moves, game.state)

    def story(self) -> Story:
        """With every hand open, so only once the game is over."""
        self._follow_data()
        if not (self.is_sound and self.game.state.over):
            raise RefusedError(self.fault or "A game has a replay once it is over.")
        game, moves = stepwise(self.seating, self.saved.seed, self.heading), iter(self.saved.moves)
        return played(self.heading, game, lambda _: _action(game, next(moves)) or 0)

"""The tables of the results database, with the comment on each table and column."""

from __future__ import annotations

from typing import NamedTuple

from evenhand.sqltext import identifier, literal


class Table(NamedTuple):
    meaning: str
    columns: dict[str, tuple[str, str]]
    """Each column's type and meaning."""


GAME_ID = ("BIGINT", "The game, as in the table games.")
STUDY = ("VARCHAR", "The study: its file's name without the ending.")
VARIANT = ("VARCHAR", "The variant's name in the study.")
PLAYERS = ("INTEGER", "The number of players.")

# fmt: off
TABLES = {
    "games": Table("One row for each game played.", {
        "game_id": ("BIGINT", "Names the game across all studies. `evenhand replay` takes it."),
        "study": STUDY,
        "game": ("VARCHAR", "Which game was played, such as london."),
        "variant": VARIANT,
        "players": PLAYERS,
        "lineup": ("VARCHAR", "The line-up's name in the study."),
        "deal": ("INTEGER", "From 0. A deal is shuffled alike in every variant and line-up."),
        "seed": ("BIGINT", "The deal's seed, from which every shuffle and bot draws."),
        "rounds": ("INTEGER", "The round in which the game ended."),
        "decisions": ("INTEGER", "The decisions made, forced ones included."),
        "end_reason": ("VARCHAR", "How the game ended. The table glossary explains each."),
        "won": ("BOOLEAN", "Whether the team won a co-operative game. Null in other games."),
        "logged": ("BOOLEAN", "Whether the game's events were kept (see keep_events)."),
    }),
    "seats": Table("One row for each player of each game.", {
        "game_id": GAME_ID,
        "seat": ("INTEGER", "The seat, from 0."),
        "bot": ("VARCHAR", "The name of the bot that sat there."),
        "score": ("INTEGER", "The final score."),
        "rank": ("INTEGER", "The place, from 1, after tiebreaks. Tied seats share the better."),
        "win": ("DOUBLE", "The share of the win: 1, 0, or 0.5 each in a two-way tie."),
    }),
    "events": Table("One row for each decision, change to a ledger, or other happening.", {
        "game_id": GAME_ID,
        "seq": ("INTEGER", "The order within the game, from 0."),
        "round": ("INTEGER", "The round. Set-up is round 0."),
        "seat": ("INTEGER", "The seat concerned. Null for the table as a whole."),
        "kind": ("VARCHAR", "'action' for a decision, or else a ledger or a note in glossary."),
        "item": ("VARCHAR", "The card, tile or other thing concerned, if any."),
        "cause": ("VARCHAR", "Why it happened. For a decision, the kind of action."),
        "amount": ("BIGINT", "The change to the ledger, or a note's number. Null for a decision."),
        "total": ("BIGINT", "The ledger's running sum after this row. Null for other rows."),
    }),
    "findings": Table("Every figure that a report gives.", {
        "study": STUDY,
        "metric": ("VARCHAR", "What is measured. The table metrics explains each."),
        "variant": VARIANT,
        "players": ("INTEGER", "The number of players. Null where all counts are pooled."),
        "lineup": ("VARCHAR", "The line-up. Null where all are pooled."),
        "subject": ("VARCHAR", "The seat, bot, card or other thing measured, with any step."),
        "estimate": ("DOUBLE", "The measured value. A share runs from 0 to 1."),
        "low": ("DOUBLE", "The lower end of the 95% interval."),
        "high": ("DOUBLE", "The upper end of the 95% interval."),
        "n": ("BIGINT", "The number of games behind the estimate."),
        "verdict": ("VARCHAR", "high, low, even or unclear against the reference, if tested."),
        "series": ("VARCHAR", "The subject without its step."),
        "step": ("INTEGER", "The round or other place along a curve, if any."),
        "against": ("VARCHAR", "What a difference subtracts, or a component's kind."),
        "reference": ("DOUBLE", "The value tested against, such as a fair share."),
        "margin": ("DOUBLE", "The size of gap from the reference that matters."),
        "more_games": ("BIGINT", "If unclear: about how much larger n must be to settle it."),
    }),
    "metrics": Table("One row for each metric in findings.", {
        "study": STUDY,
        "metric": ("VARCHAR", "The metric's name."),
        "meaning": ("VARCHAR", "What it measures."),
        "unit": ("VARCHAR", "What it is counted in. A share runs from 0 to 1."),
        "query": ("VARCHAR", "SQL that works out the estimates from the logs."),
    }),
    "rules": Table("The value of every rule switch, as played.", {
        "study": STUDY,
        "variant": VARIANT,
        "players": PLAYERS,
        "switch": ("VARCHAR", "The switch's name."),
        "value": ("VARCHAR", "Its value, as a study file spells it."),
    }),
    "components": Table("Every row of every component table, as played.", {
        "study": STUDY,
        "variant": VARIANT,
        "component_table": ("VARCHAR", "The table's name, such as city_cards."),
        "name": ("VARCHAR", "The row's name, as events.item gives it. Null if it has none."),
        "source": ("VARCHAR", "rulebook, placeholder (made up), or the designer's own word."),
        "cells": ("MAP(VARCHAR, VARCHAR)", "The row by column, as in cells['cost']::INTEGER."),
    }),
    "playtests": Table("Games that people played: one row for each player of each.", {
        "study": STUDY,
        "playtest": ("VARCHAR", "The game's name or number in the study's file of playtests."),
        "variant": VARIANT,
        "players": PLAYERS,
        "seat": ("INTEGER", "The seat, from 0. Null if the log does not give it."),
        "score": ("DOUBLE", "The final score. Null if the log does not give it."),
        "win": ("DOUBLE", "The share of the win. Null if the log does not tell who won."),
        "bot": ("VARCHAR", "The seat's bot, in a game of `evenhand play`. Null for a person."),
    }),
    "glossary": Table("The words of each study's game, as its events use them.", {
        "study": STUDY,
        "category": ("VARCHAR", "ledger, note, action or ending."),
        "name": ("VARCHAR", "The word."),
        "meaning": ("VARCHAR", "What it stands for."),
    }),
}
ANSWERS = Table("Every answer that a report gives.", {
    "study": STUDY,
    "position": ("INTEGER", "The order in the report, from 1."),
    "question": ("VARCHAR", "The question."),
    "answer": ("VARCHAR", "The answer, in a sentence or two."),
    "grade": ("VARCHAR", "firm, likely, depends or unknown."),
    "advice": ("VARCHAR", "The next step that follows from it, if any."),
    "yaml": ("VARCHAR", "The lines of a study that would try that step."),
    "detail": ("VARCHAR", "The figures behind it, with their intervals."),
    "opens": ("BOOLEAN", "Whether the report opens with it."),
})
SCORECARD = Table("One row for each measure of a report, in each case.", {
    "study": STUDY,
    "position": ("INTEGER", "The order, from 1. The rows that open the report come first."),
    "measure": ("VARCHAR", "What is measured, in the report's words."),
    "variant": VARIANT,
    "players": ("INTEGER", "The number of players. Null where all counts are pooled."),
    "value": ("DOUBLE", "The measured value. A share runs from 0 to 1."),
    "low": ("DOUBLE", "The lower end of the 95% interval."),
    "high": ("DOUBLE", "The upper end of the 95% interval."),
    "against": ("DOUBLE", "What the verdict compares it with: the rival's value, or a reference."),
    "verdict": ("VARCHAR", "Such as better, about the same or too high. Null for a plain figure."),
    "question": ("VARCHAR", "The question that the row bears on."),
    "metric": ("VARCHAR", "The metric of findings that the value is from."),
    "lineup": ("VARCHAR", "The line-up. Null where all are pooled."),
    "subject": ("VARCHAR", "The seat, card or other thing that the row is about, as in findings."),
    "rival": ("VARCHAR", "The variant that the verdict compares it with, if any."),
    "reference": ("DOUBLE", "A fair share, an aim or a limit, if the measure has one."),
    "standing": ("VARCHAR", "The verdict against that reference."),
    "n": ("BIGINT", "The number of games behind the value."),
    "opens": ("BOOLEAN", "Whether the report opens with it."),
})
WORTH = Table("The card sheet: one row for each piece, wherever it was measured.", {
    "study": STUDY,
    "variant": VARIANT,
    "players": PLAYERS,
    "component_table": ("VARCHAR", "The piece's table, or components if it is in none."),
    "name": ("VARCHAR", "The piece."),
    "offered": ("DOUBLE", "The share of players who could take it at some point."),
    "taken": ("DOUBLE", "The share of those who do."),
    "lead": ("DOUBLE", "What taking it adds to the final lead, in points."),
    "worth": ("DOUBLE", "What taking it adds to the chance to win. 0.05 is 5 percentage points."),
    "low": ("DOUBLE", "The lower end of the 95% interval of its worth."),
    "high": ("DOUBLE", "The upper end."),
    "fair_cost": ("DOUBLE", "The cost at which its worth would be typical, if that is known."),
    "verdict": ("VARCHAR", "too strong, too weak, fine, too few games, compulsory, never offered."),
    "kind": ("VARCHAR", "Its cell in the column kind or type, if its table has one."),
    "cost": ("DOUBLE", "Its cost, if it has one."),
    "round": ("DOUBLE", "The round in which a player who takes it first does, on average."),
    "typical": ("DOUBLE", "The median worth of its kind, or 0 if that is less. Verdicts go by it."),
    "formula_cost": ("DOUBLE", "Its fair cost by a price formula that was not fitted to it."),
    "text": ("VARCHAR", "Its other cells."),
    "source": ("VARCHAR", "rulebook, placeholder (made up), or the designer's own word."),
})
# fmt: on


def comments(kind: str, name: str, meaning: str, columns: dict[str, str]) -> list[str]:
    return [
        f"COMMENT ON {kind} {identifier(name)} IS {literal(meaning)}",
        *(
            f"COMMENT ON COLUMN {identifier(name)}.{identifier(column)} IS {literal(text)}"
            for column, text in columns.items()
        ),
    ]


def create_table(name: str, commented: bool, table: Table | None = None) -> list[str]:
    meaning, columns = table or TABLES[name]
    types = ", ".join(f"{identifier(column)} {kind}" for column, (kind, _) in columns.items())
    meanings = {column: text for column, (_, text) in columns.items()}
    notes = comments("TABLE", name, meaning, meanings) if commented else []
    return [f"CREATE OR REPLACE TABLE {name} ({types})", *notes]

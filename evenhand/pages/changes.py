"""Words for the findings that have moved since the previous run."""

from __future__ import annotations

from dataclasses import replace

from evenhand.pages.evidence import Evidence
from evenhand.pages.wording import capital, counted, figure, named, plain, seat_name, where


def moves(evidence: Evidence) -> list[tuple[str, str]]:
    """Each in a sentence, with what its metric means."""
    changes, sentences = evidence.footer.changes, []
    for move in changes.moves if changes else []:
        for now in evidence.select(move.metric, variant=move.variant):
            if (now.players, now.lineup, now.subject) == (move.players, move.lineup, move.subject):
                before = replace(
                    now, estimate=move.estimate, low=move.low, high=move.high, n=move.n
                )
                subject = seat_name(now.subject) if now.metric == "seat_win_share" else now.subject
                what = capital(plain(now.metric)) + (f" ({subject})" if subject else "")
                lineup = f" in {named(now.lineup)}" if now.lineup and evidence.lineups[1:] else ""
                moved = f"from {figure(before)} to {figure(now)}"
                sentences.append(
                    (f"{what}, {where(evidence, now)}{lineup}: {moved}.", now.note.meaning)
                )
    return sentences


def summary(evidence: Evidence) -> list[tuple[str, str, str]]:
    if (changes := evidence.footer.changes) is None:
        return []
    verdict = f"{counted(changes.moved, 'finding')} moved by more than noise."
    detail = [*changes.edits[:3], *(sentence for sentence, _ in moves(evidence)[:2])]
    return [("What changed since the last run?", verdict, " ".join(detail))]

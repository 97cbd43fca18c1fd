"""Words for the findings that have moved since the previous run."""

from __future__ import annotations

from dataclasses import replace

from evenhand.findings.evidence import Evidence
from evenhand.pages.wording import figure, full_subject, lineup_name, plain, where
from evenhand.words import capital


def moves(evidence: Evidence) -> list[tuple[str, str]]:
    """Each in a sentence, with what its metric means."""
    changes, sentences = evidence.footer.changes, []
    for move in changes.moves if changes else []:
        for now in evidence.select(move.metric, variant=move.variant):
            if (now.players, now.lineup, now.subject) == (move.players, move.lineup, move.subject):
                before = replace(
                    now, estimate=move.estimate, low=move.low, high=move.high, n=move.n
                )
                subject = full_subject(now)
                what = capital(plain(now.metric.replace("component_effect", "worth"))) + (
                    f" ({subject})" if subject else ""
                )
                lineup = (
                    f" in {lineup_name(evidence, now.lineup)}"
                    if now.lineup and evidence.lineups[1:]
                    else ""
                )
                moved = f"from {figure(before)} to {figure(now)}"
                sentences.append(
                    (f"{what}, {where(evidence, now)}{lineup}: {moved}.", now.note.meaning)
                )
    return sentences

"""A designer's own `questions.yaml`."""

import pytest

from evenhand.errors import InputError
from evenhand.lab import game_names
from evenhand.pages.scorecard.headline import headline
from evenhand.pages.scorecard.steps import next_steps
from evenhand.study.outline import outline_for
from evenhand.study.reader import read_study
from evenhand.workflow.outlines import check_outlines
from tests.documents import blocks
from tests.driving import ROOT, write
from tests.scorecard.made_up import carded, row

STUDY = "game: london\nplayers: 2"


def test_the_manuals_example_is_answered_first_and_gives_its_step(tmp_path):
    write(tmp_path / "study.questions.yaml", blocks("docs/reports.md", "yaml")[0])
    card = carded(tmp_path, STUDY, [row("comeback", 0.1, reference=0.25)])
    assert headline(card) == "No: they win only 10% of games, against 25%."
    step = next_steps(card, [])[0]
    assert step.say == "Give the last player a card. Not tested."
    assert "like: baseline, label: the change, rules: {catch_up: 1}" in step.yaml


@pytest.mark.parametrize(
    ("inn", "text"),
    [
        (0.1, "Yes: Inn gets only 10%, against 20%."),
        (0.3, "No: Inn gets 30%, against 20%."),
    ],
)
def test_a_question_about_a_limit_is_answered_by_the_subject_that_tests_it(tmp_path, inn, text):
    write(
        tmp_path / "study.questions.yaml",
        """
        questions:
          - ask: Is any place neglected?
            metric: visited
            yes: low
            low: "{subject} gets only {value}"
            high: "{subject} gets {value}"
        """,
    )
    shares = {"Mill": 0.9, "Inn": inn, "Quay": 0.7}
    rows = [row("visited", share, reference=0.2, series=name) for name, share in shares.items()]
    assert headline(carded(tmp_path, STUDY, rows)) == text


@pytest.mark.parametrize("game", game_names())
def test_the_shipped_questions_name_real_metrics(tmp_path, game):
    write(
        tmp_path / "s.questions.yaml", (ROOT / f"reports/{game}/questions.yaml").read_text("utf-8")
    )
    record = read_study(write(tmp_path / "s.yaml", f"game: {game}"))
    check_outlines(record, tmp_path / "s.yaml")
    assert outline_for(record).questions


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("questions:\n  - ask: Why?\n    metric: scor", "line 3: unknown metric 'scor'.*'score'"),
        ("questions:\n  - metric: score", "line 2: this has no 'ask:'"),
        ("questions:\n  - {ask: Why?, metric: score, yes: hihg}", "line 2: .*'high'"),
        ("questions: {ask: Why?, metric: score, say: '{valeu}'}", "line 1: .*'value'"),
        ("question: []", "line 1: .*'questions'"),
    ],
)
def test_a_mistake_is_named_before_any_game(tmp_path, text, fault):
    write(tmp_path / "s.questions.yaml", text)
    with pytest.raises(InputError, match=rf"s\.questions\.yaml, {fault}"):
        check_outlines(read_study(path := write(tmp_path / "s.yaml", STUDY)), path)

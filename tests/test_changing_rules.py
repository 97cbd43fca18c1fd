"""The manual's pages on changing a rule and on the engine, run as written."""

import ast
import re
import shlex
import shutil

import pytest

from evenhand import builds, engine
from evenhand.bots.roster import BotSpec, make_bot
from evenhand.cli.init import start_folder
from evenhand.engine.conformance import check_game
from evenhand.errors import InputError
from evenhand.games import open_game
from evenhand.lab import game_names
from evenhand.study.reader import read_study
from tests.documents import blocks
from tests.driving import ROOT, evenhand, query, write
from tests.onefile.sources import write_game

PAGE = "docs/changing-rules.md"
MOST_LOANS = """SELECT variant, max(total) FROM events JOIN games USING (game_id)
    WHERE kind = 'loans' GROUP BY ALL"""


def edit(path, old, new):
    assert path.read_text("utf-8").count(old) == 1
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


@pytest.fixture
def lab(tmp_path):
    start_folder(tmp_path, "london", None, rules=True)
    return tmp_path


@pytest.mark.slow
def test_the_walk_through_limits_loans_and_reports_the_change(tmp_path):
    (init, _), (run, sql) = (block.splitlines() for block in blocks(PAGE, "console"))
    evenhand(tmp_path, *shlex.split(init)[1:])
    folder, lines = tmp_path / "two_loans", blocks(PAGE, "diff")[0].splitlines()
    old, new = ("\n".join(line[1:] for line in lines if line[0] == mark) for mark in "-+")
    assert len(lines) < 10
    edit(folder / "sim/london/position.py", old, new)
    done = evenhand(folder, *shlex.split(run)[1:])
    try:
        assert bool(open_game(folder / "sim/london").build) == bool(builds.engine_in_use())
    finally:
        shutil.rmtree(open_game(folder / "sim/london").build or folder / "none", ignore_errors=True)
    assert "‘standard’ was written for other rules" in " ".join(done.stdout.split())
    assert "mine" in evenhand(folder, *shlex.split(sql)[1:]).stdout
    most = dict(query(folder, MOST_LOANS))
    assert most["mine"] == 2 < most["original"]
    answers = (folder / "results/reports/study.html").read_text("utf-8").partition('id="basis"')[0]
    assert '<span class="added">+        loans_left = 2 - ' in answers
    assert "How much poverty builds up, and what does it cost?" in answers
    assert query(folder, "SELECT count(DISTINCT variant) FROM london_poverty") == [(2,)]


@pytest.mark.parametrize("name", game_names())
def test_an_untouched_copy_shares_the_shipped_games_logs_and_build(tmp_path, name):
    start_folder(tmp_path, name, None, rules=True)
    record = read_study(tmp_path / "study.yaml")
    assert record.game_of("mine").file == f"sim/{name}"
    assert not record.game_of("original").file
    assert len({cell.key for cell in record.cells}) == 1
    assert not any(variant.difference or variant.misfits for variant in record.variants)
    assert open_game(tmp_path / "sim" / name).build == open_game(name).build


def test_a_subclass_is_a_variant_that_keeps_the_laws(tmp_path):
    write(tmp_path / "two_loans.py", blocks(PAGE, "python")[0])
    record = read_study(write(tmp_path / "study.yaml", blocks(PAGE, "yaml")[0]))
    assert record.variants[1].difference[0] == "=two_loans.py"
    assert [variant.misfits for variant in record.variants] == [[], ["standard"]]
    game = open_game(tmp_path / "two_loans.py")
    ruleset = game.ruleset(game.setup(2))
    end = check_game(ruleset, [make_bot(game, ruleset, BotSpec("random"))] * 2, 1)
    assert max(end.total(seat, list(game.words.ledgers).index("loans")) for seat in (0, 1)) == 2


def test_a_name_means_the_designers_copy_unless_the_study_names_that_by_its_path(lab):
    edit(lab / "sim/london/rules.py", "box.starting_money[seat],", "7,")
    record = read_study(write(lab / "plain.yaml", "game: london"))
    assert record.game.file == "sim/london"
    assert "Read sim/london as the game 'london'." in record.readings
    assert record.variants[0].difference[0] == "=sim/london/rules.py"
    assert record.variants[0].misfits == ["standard"]


def test_a_switch_that_only_one_game_has_belongs_to_its_variant(lab):
    edit(lab / "sim/london/switches.py", "SWITCHES = (", 'SWITCHES = (Switch("cap", 2, "Loans."),')
    study = "game: london\nvariants: {a: {}, b: {game: sim/london, rules: {cap: 3}}}\n"
    record = read_study(write(lab / "own.yaml", study))
    assert [cell.rules.get("cap") for cell in record.cells if cell.players == 2] == [None, 3]
    with pytest.raises(InputError, match="line 3: unknown london switch 'cap'"):
        read_study(write(lab / "own.yaml", study + "rules: {cap: 1}"))


@pytest.mark.parametrize("vocabulary", ["EFFECTS", "ABILITIES", "ACTIVATION_COSTS"])
def test_a_phrase_with_no_handler_is_an_error_when_the_game_loads(lab, vocabulary):
    with (lab / "sim/london/words.py").open("a") as file:
        file.write(f'BURN = {vocabulary}.phrase("burn a card", "")\n')
    with pytest.raises(InputError, match=r"(?s)\.py\", line \d+.*'burn a card' has no handler"):
        open_game(lab / "sim/london")


@pytest.mark.slow
def test_a_designers_lab_is_searched_before_the_shipped_one(lab):
    edit(lab / "study.yaml", "games: 1000", "games: 4")
    write(
        lab / "analysis/london/more.sql", "-- metric: mine\nSELECT game_id, 7 AS value FROM games"
    )
    write(lab / "reports/london/questions.yaml", "questions: {ask: Is it mine?, metric: mine}")
    land = (lab / "components/boroughs.csv").read_text("utf-8-sig")
    write(lab / "config/components/london/boroughs.csv", land.replace("Hackney", "Moor"))
    edit(lab / "study.yaml", "      boroughs: components/boroughs.csv\n", "")
    evenhand(lab, "run")
    assert ("Is it mine?",) in query(lab, "SELECT question FROM answers")
    assert "How much poverty" not in (lab / "results/reports/study.html").read_text("utf-8")
    assert query(lab, "SELECT variant FROM components WHERE name = 'Moor'") == [("mine",)]
    assert query(lab, "SELECT DISTINCT estimate FROM findings WHERE metric = 'mine'") == [(7,)]


def test_the_game_on_the_engines_page_keeps_the_laws_and_its_bots_find_the_best_play(tmp_path):
    game = open_game(write(tmp_path / "cards.py", blocks("docs/engine.md", "python")[0]))
    ruleset = game.ruleset(game.setup(2))
    bots = [make_bot(game, ruleset, BotSpec(name)) for name in ("standard", "random")]
    assert check_game(ruleset, bots, 1).ranks() == [1, 2]


def test_the_engines_page_gives_every_public_name():
    page = (ROOT / "docs/engine.md").read_text("utf-8").partition("\n```\n")[2]
    assert [name for name in engine.__all__ if not re.search(rf"`[^`\n]*\b{name}\b", page)] == []


@pytest.mark.parametrize("name", game_names())
def test_a_shipped_game_imports_only_public_names(name):
    sources = open_game(name).sources
    nodes = (node for text in sources.texts.values() for node in ast.walk(ast.parse(text)))
    ours = [node for node in nodes if str(getattr(node, "module", "")).startswith("evenhand")]
    assert {one for one in sources.libraries if one.startswith("evenhand")} == {"evenhand.engine"}
    assert {alias.name for node in ours for alias in node.names} <= set(engine.__all__)


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("GAME = replace(LONDON, state=TwoLoans)", "GAME = LONDON", "never plays TwoLoans"),
        ("GAME = replace(LONDON, state=TwoLoans)", "", "has no `GAME = "),
    ],
)
def test_a_variant_that_does_not_name_its_class_is_refused(tmp_path, old, new, advice):
    edit(write(tmp_path / "two_loans.py", blocks(PAGE, "python")[0]), old, new)
    with pytest.raises(InputError, match=advice):
        open_game(tmp_path / "two_loans.py")


def test_a_change_that_play_never_reaches_is_not_called_harmless(tmp_path):
    write_game(
        tmp_path, members='switches = [Switch("n", 1, "")]', top="from evenhand import Switch"
    )
    write(tmp_path / "idle.py", "from g import G\nclass Idle(G):\n    def aply(self): ...")
    study = "game: g.py\ngames: 4\nrules: {n: 2}\nvariants: {a: {}, b: {game: idle.py}}"
    said = " ".join(evenhand(tmp_path, "run", write(tmp_path / "s.yaml", study)).stdout.split())
    assert "No figure moved at all. Check that play ever reaches the changed code." in said

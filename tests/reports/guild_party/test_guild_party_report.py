"""The verdicts follow the games, in studies whose results the rules decide."""

import pytest

from tests.driving import answers as answers_in
from tests.driving import evenhand, write

STUDIES = {
    "one_game": "games: 1",
    "no_events": """
        players: 2
        games: 6
        keep_events: 0
        lineups: {mixed: [novice, standard]}
        sweep: {chaos_steps: [false, true]}""",
    "apart": """
        games: 2
        variants:
          a: {rules: {difficulty: 1}, players: 1}
          b: {rules: {difficulty: 2}, players: 2}""",
    "overlapping": """
        games: 2
        variants:
          a: {rules: {difficulty: 1}, players: [1, 2]}
          b: {rules: {difficulty: 2}, players: 2}""",
    # Each Guild Master completes one of two free quests a round, and levels 3 and 4 last one round.
    "ladder": """
        players: [1, 2]
        games: 150
        keep_events: 0
        margin: 0.05
        rules: {starting_commons: 2, starting_rares: 0, starting_legendaries: 0,
          regroup_parties: 0, starting_hand: 0, scout_draw: 0, repeat_scout_draw: 0}
        components: {quests: ../quests.csv, spawn_tracks: ../tracks.csv}
        sweep: {difficulty: [4, 1, 2, 3]}""",
}
QUESTS = "name,rarity,str,int,agi,damage,exp,requires,loot\nA,common,,,,,,,\nB,common,,,,,,,\n"
TRACKS = {1: ["none"] * 2, 2: ["none"], 3: [], 4: []}


@pytest.fixture(scope="module")
def answers(made_once):
    def make(folder):
        write(folder / "quests.csv", QUESTS)
        steps = [
            f"{level},{number},{effect}\n"
            for level, track in TRACKS.items()
            for number, effect in enumerate([*track, "lose the game"], 1)
        ]
        write(folder / "tracks.csv", "difficulty,step,effect\n" + "".join(steps))
        files = [
            write(
                folder / f"studies/{name}.yaml",
                f"        game: guild_party\n        {text.strip()}",
            )
            for name, text in STUDIES.items()
        ]
        evenhand(folder, "run", *files)

    return lambda study: answers_in(made_once("guild_party_studies", make), study)


@pytest.mark.slow
def test_a_team_that_never_loses_is_said_to_be_off_the_table(answers):
    found = answers("ladder")
    opening = found["Which difficulty suits the team, with 2 players?"]
    assert opening == "The team loses only 0% even at difficulty 4."
    assert found["Is our version as hard at every player count?"].startswith("No")


def test_levels_that_share_no_player_count_are_not_compared(answers):
    assert not [question for question in answers("apart") if "change" in question]
    assert "How hard is it?" in answers("apart")


def test_levels_are_compared_at_the_player_counts_that_they_share(answers):
    assert "What does ‘b’ change from ‘a’, with 2 players?" in answers("overlapping")


def test_one_game_settles_nothing(answers):
    found = answers("one_game")
    assert "too few" in found["Is our version as hard at every player count?"]


def test_without_events_the_cards_are_left_out(answers):
    found = answers("no_events")
    assert "Do steps 11 and 12 matter?" in found
    assert not [question for question in found if "stand out" in question]

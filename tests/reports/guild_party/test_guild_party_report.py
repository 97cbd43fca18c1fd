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
def test_a_cliff_and_a_plateau_are_found_where_the_tracks_put_them(answers):
    found = answers("ladder")
    assert found["Does difficulty change the losses evenly?"] == (
        "No. Losses jump by 100 percentage points from 2 to 3 with 1 player on fresh deals. "
        "They hardly move from 1 to 4 with 2 players."
    )
    assert found["Is our version as hard at every player count?"].startswith("No")
    assert found["Which difficulty is lost about 50% of the time?"].count("None suits") == 2


def test_levels_that_share_no_player_count_are_not_compared(answers):
    assert not [question for question in answers("apart") if "change" in question]
    assert "How often is the game lost?" in answers("apart")


def test_levels_are_compared_at_the_player_counts_that_they_share(answers):
    assert "1 player" not in answers("overlapping")["What does ‘b’ change from ‘a’?"]


def test_one_game_settles_nothing(answers):
    found = answers("one_game")
    assert found["Is our version as hard at every player count?"] == "The games are too few to say."


def test_without_events_the_cards_are_left_out(answers):
    found = answers("no_events")
    assert "Do steps 11 and 12 matter?" in found
    assert not [question for question in found if "stand out" in question]

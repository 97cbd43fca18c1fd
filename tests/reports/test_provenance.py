from evenhand.pages.provenance import lineups
from evenhand.study.reader import read_study
from tests.driving import write


def test_a_lineup_is_described_at_its_largest_table_whichever_variant_has_it(tmp_path):
    study = """
        game: london
        variants: {a: {players: 4}, b: {players: 2}}
        lineups: {mixed: [novice, standard]}
    """
    assert lineups(read_study(write(tmp_path / "s.yaml", study))) == {
        "mixed": "novice and standard in the remaining seats; 2 and 4 players"
    }

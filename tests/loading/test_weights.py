"""A file of tuned weights, as people save it."""

import pytest

from evenhand.errors import InputError
from evenhand.games import open_game
from tests.onefile.sources import write_game


def playouts(folder, data):
    (folder / "g.weights.json").write_bytes(data)
    return open_game(write_game(folder)).standard_weights()["playouts"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_is_read_in_any_unicode(tmp_path, encoding):
    assert playouts(tmp_path, '{"playouts": 7, "gone": 1}\r\n'.encode(encoding)) == 7


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('{"Playout": 7}', "Did you mean 'playouts'"),
        ('{"playouts": "many"}', "not a file of weights"),
        ('{"playouts": 7,}', "not a file of weights"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, fault):
    with pytest.raises(InputError, match=rf"g\.weights\.json.*{fault}"):
        playouts(tmp_path, text.encode())

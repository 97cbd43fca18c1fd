import ntpath
import os
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from evenhand import portable


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(portable, "os", SimpleNamespace(name="nt", path=ntpath))


@pytest.mark.parametrize(
    ("word", "quoted"),
    [(r"C:\games\a.yaml", r"C:\games\a.yaml"), ("Tom & Jo", '"Tom & Jo"'), ("it's", '"it\'s"')],
)
@pytest.mark.usefixtures("windows")
def test_cmd_is_given_double_quotes(word, quoted):
    assert portable.for_shell(word) == quoted


@pytest.mark.usefixtures("windows")
def test_a_file_on_another_drive_is_named_whole():
    assert portable.relative(Path("D:/a/b.csv"), Path("C:/a")).endswith("D:/a/b.csv")


@pytest.mark.usefixtures("windows")
def test_a_file_that_is_busy_for_a_moment_is_tried_again():
    assert portable.patiently(Mock(side_effect=[PermissionError, PermissionError, 7])) == 7


def test_a_path_is_relative_where_it_can_be(tmp_path):
    assert portable.relative(tmp_path / "a/b.csv", tmp_path / "c") == f"{os.pardir}/a/b.csv"

"""The product works outside the checkout."""

import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.driving import ROOT, evenhand, query

LAB = ("sim", "analysis", "reports", "config")


@pytest.mark.slow
def test_a_wheel_holds_all_that_a_run_needs(tmp_path):
    ignored = shutil.ignore_patterns(".*", "_compiled", "__pycache__", "results", "build", "*-info")
    shutil.copytree(ROOT, tmp_path / "clone", ignore=ignored)
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path]
    subprocess.run(build, cwd=tmp_path / "clone", check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        packed = set(wheel.namelist())
    assert {name.partition("/")[0].partition("-")[0] for name in packed} == {"evenhand"}
    for part, home in {"evenhand": "", **dict.fromkeys(LAB, "evenhand/shipped/")}.items():
        files = (path for path in (tmp_path / "clone" / part).rglob("*") if path.is_file())
        assert {home + path.relative_to(tmp_path / "clone").as_posix() for path in files} <= packed

    (empty := tmp_path / "empty").mkdir()
    arguments = ("run", "london_poverty", "--games", 2)
    evenhand(empty, *arguments, source=tmp_path / "site", EVENHAND_INTERPRET="1")
    assert query(empty, "SELECT DISTINCT study FROM findings") == [("london_poverty",)]

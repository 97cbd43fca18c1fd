"""The SQL shell, in a terminal."""

import os
import pty
import select
import shutil
import subprocess

from tests.driving import ROOT, command, environment


def test_a_query_spans_lines_and_ctrl_d_leaves(tmp_path):
    shutil.unpack_archive(ROOT / "tests/stored/format-1.tar.gz", tmp_path)
    terminal, its_end = pty.openpty()
    shell = subprocess.Popen(
        command("sql"),
        cwd=tmp_path,
        env=environment(TERM="xterm", COLUMNS="80"),
        **dict.fromkeys(("stdin", "stdout", "stderr"), its_end),
    )

    def type_and_await(keys, *wanted):
        os.write(terminal, keys)
        said = b""
        for words in wanted:
            while words not in said:
                assert select.select([terminal], [], [], 60)[0], said
                said += os.read(terminal, 4096)
                assert b"Traceback" not in said
            said = said.partition(words)[2]

    try:
        type_and_await(b"", b"sql>")
        type_and_await(b"SELECT 'x' || 6 * 7 AS n\r", b"...>")
        type_and_await(b"FROM games LIMIT 1;\r", b"x42", b"sql>")
        type_and_await(b"\x04")
        assert shell.wait(60) == 0
    finally:
        shell.kill()
        os.close(terminal)
        os.close(its_end)

"""`python -m evenhand.sim.compiler [GAME...]` compiles the engine and the games."""

import sys

from evenhand.compile.games import compile_if_needed
from evenhand.compile.toolchain import forget_failures
from evenhand.errors import InputError
from evenhand.games import open_game
from evenhand.lab import game_names

if __name__ == "__main__":
    forget_failures()
    try:
        compile_if_needed(
            [open_game(n) for n in sys.argv[1:] or game_names() if n != "core"], print
        )
    except InputError as error:
        sys.exit(str(error))

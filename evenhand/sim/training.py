"""`python -m evenhand.sim.training GAME` tunes a game's `standard` bot."""

from evenhand.bots.training import main
from evenhand.loading.sets import restart_unsalted

if __name__ == "__main__":
    restart_unsalted(__spec__.name)
    main()

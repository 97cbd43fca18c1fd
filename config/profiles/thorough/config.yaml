# snakemake --cores 2 --profile config/profiles/thorough
# This is `evenhand run --thorough`: 20 shaken decks, many more games, and expert bots.
config:
  - thorough=1

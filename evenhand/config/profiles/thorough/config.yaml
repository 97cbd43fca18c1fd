# The same as config/profiles/thorough, for commands that name it by this path.
config:
  - thorough=1

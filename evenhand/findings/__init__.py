"""From logs to findings. Nothing here imports a game's rules."""

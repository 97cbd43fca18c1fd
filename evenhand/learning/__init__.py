"""Trains the network of `learned`, by self-play."""

"""Games and bots that a designer writes, each in one Python file."""

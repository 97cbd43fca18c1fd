"""A person takes a seat: in a browser, or in the terminal."""

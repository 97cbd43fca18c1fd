"""A table of functions: a game's moves, its phases, or its effects.

Compiling a game turns each such table at the top level of a file into direct calls.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Generic, ParamSpec, TypeVar

from evenhand.engine.vocabulary import Vocabulary
from evenhand.errors import AuthorError, quoted

Key = TypeVar("Key")
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Dispatch(Generic[Key, Arguments, Result]):
    """Calling it with a key calls that key's function. With `phrases`, each must have an entry."""

    def __init__(
        self, table: Mapping[Key, Callable[Arguments, Result]], phrases: Vocabulary | None = None
    ) -> None:
        self._table = dict(table)
        if phrases is not None:
            phrases.is_handled = True
            for verb, phrase in enumerate(phrases.phrases):
                if verb not in table:
                    raise AuthorError(
                        f"the phrase {quoted(phrase.pattern)} has no handler. Add one here."
                    )

    def __call__(self, key: Key, *arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        if key not in self._table:
            raise AuthorError(f"the table that is called here has no entry for {key!r}. Add one.")
        return self._table[key](*arguments, **named)

"""What the shell offers when Tab is pressed."""

from __future__ import annotations

from pathlib import Path

import click
from click.shell_completion import CompletionItem


def complete_game(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    from evenhand.lab import game_names

    return [name for name in game_names() if name.startswith(typed)]


def complete_study(
    context: click.Context, parameter: click.Parameter, typed: str
) -> list[CompletionItem]:
    """The studies here and the shipped ones. If none fits, the shell completes a path."""
    from evenhand.study.discovery import shipped_studies, studies_in

    names = [*map(str, studies_in(Path())), *shipped_studies()]
    found = [CompletionItem(name) for name in names if name.startswith(typed)]
    # Bash would insert a name with a space unquoted, but it quotes the paths that it finds.
    plain = found and not any(" " in item.value for item in found)
    return found if plain else [CompletionItem(typed, type="file")]

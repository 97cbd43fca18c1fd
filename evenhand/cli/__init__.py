"""The command line. Each command imports what it needs when it runs, so that help is instant."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from evenhand import __version__
from evenhand.cli.completion import complete_game, complete_study
from evenhand.errors import InputError, RunError, is_disk_full
from evenhand.loading.sets import restart_unsalted
from evenhand.record import MOST_GAMES_IN_CELL

SNAKEMAKE_ARGUMENTS = "snakemake"


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


results_option = click.option(
    "--results",
    type=click.Path(path_type=Path),
    default="results",
    metavar="DIR",
    show_default=True,
    help="The results folder.",
)

cores_option = click.option(
    "--cores",
    type=click.IntRange(1),
    default=usable_cores,
    metavar="N",
    help="Cores to use.  [default: all]",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Write the figures as JSON.")


class _PassesOn(click.Command):
    """Keeps whatever follows `--` for Snakemake."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        cut = args.index("--") if "--" in args else len(args)
        ctx.meta[SNAKEMAKE_ARGUMENTS] = args[cut + 1 :]
        return super().parse_args(ctx, args[:cut])


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="evenhand")
def evenhand() -> None:
    """A balance lab for board-game designers.

    \b
    Examples:
      evenhand init mine --game london  start a folder with a study and tables to edit
      evenhand run                      play the studies here, or else the shipped ones
      evenhand play london_poverty      play a game against the bots
      evenhand games london             list a game's switches, tables and bots
      evenhand sql "FROM findings"      query the results

    \b
    For Tab completion, put this in ~/.bashrc (for zsh, zsh_source in ~/.zshrc):
      eval "$(_EVENHAND_COMPLETE=bash_source evenhand)"
    """


@evenhand.result_callback()
def _flush(_: object) -> None:
    """Click ends quietly on a closed pipe, if it meets it before Python's own last flush."""
    sys.stdout.flush()


@evenhand.command(cls=_PassesOn)
@click.argument(
    "studies", nargs=-1, metavar="[STUDY]... [-- SNAKEMAKE ARGS]", shell_complete=complete_study
)
@cores_option
@click.option(
    "--games",
    type=click.IntRange(1, MOST_GAMES_IN_CELL),
    metavar="N",
    help="Games in each cell, in place of the study's number.",
)
@click.option("--dry-run", is_flag=True, help="Say what would be done, and do nothing.")
@click.option("--watch", is_flag=True, help="Run again whenever a study, table or rule is saved.")
@click.option("--thorough", is_flag=True, help="Test at length whether the findings survive.")
@click.option("--name", default="", metavar="TEXT", help="Name this version of the results.")
@click.option("--verbose", is_flag=True, help="Show Snakemake's own output.")
@results_option
@click.pass_context
def run(
    context: click.Context,
    /,
    studies: tuple[str, ...],
    cores: int,
    games: int | None,
    dry_run: bool,
    watch: bool,
    thorough: bool,
    name: str,
    verbose: bool,
    results: Path,
) -> None:
    """Play studies and write their reports.

    STUDY is a file, or the name of a shipped study. With none, this runs the studies in the
    current folder, or else the shipped headline ones. Only what has changed is done again.

    \b
    Examples:
      evenhand run my_study.yaml
      evenhand run london_poverty --games 200
      evenhand run --watch
    """
    from evenhand.cli.run import run_studies
    from evenhand.cli.watch import keep_running
    from evenhand.workflow.first_figures import FirstFigures

    if watch and dry_run:
        raise click.UsageError("--dry-run does nothing that could be watched. Leave one out.")
    if (name := " ".join(name.split())) and (watch or name.isdecimal()):
        fix = "Leave out --watch." if watch else "Versions have numbers already, so use a word."
        raise click.UsageError(f"--name names one version. {fix}")
    extra = context.meta[SNAKEMAKE_ARGUMENTS]

    def once(names: Sequence[str], first: FirstFigures | None = None) -> None:
        run_studies(names, results, cores, games, dry_run, verbose, extra, thorough, name, first)

    if watch:
        keep_running(once, studies, results, cores)
    else:
        once(studies)


@evenhand.command("try")
@click.argument("study", shell_complete=complete_study)
@click.argument("number", type=click.IntRange(1), metavar="N")
@results_option
def try_(study: str, number: int, results: Path) -> None:
    """Write a report's Nth next step into its study.

    A change to the game becomes a new variant, beside the one that it starts from.

    \b
    Example:
      evenhand try my_study.yaml 1
    """
    from evenhand.cli.trying import try_step

    try_step(study, number, results)


@evenhand.command()
@click.argument("study", required=False, shell_complete=complete_study)
@results_option
def versions(study: str | None, results: Path) -> None:
    """List the versions of each study, or of one.

    \b
    Example:
      evenhand versions my_study.yaml
    """
    from evenhand.cli.versions import list_versions

    list_versions(study, results)


@evenhand.command()
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@click.option("--study", metavar="STUDY", help="Which study, if the results hold several.")
@results_option
def compare(first: str, second: str, study: str | None, results: Path) -> None:
    """Write a page that sets two versions side by side.

    A and B are the numbers or the names that `evenhand versions` lists.

    \b
    Example:
      evenhand compare 1 "cheaper mills"
    """
    from evenhand.cli.versions import compare_versions

    compare_versions(first, second, study, results)


@evenhand.command()
@click.argument("query", required=False)
@click.option(
    "--format",
    "form",
    type=click.Choice(["table", "csv", "json", "parquet", "xlsx"]),
    help="How to write the rows.  [default: by the output's ending, or else table]",
)
@click.option("--output", type=click.Path(path_type=Path), metavar="FILE", help="Write to a file.")
@click.option(
    "--chart",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Draw the rows as PNG, SVG or HTML.",
)
@click.option("--title", default="", help="The chart's title.")
@click.option("--force", is_flag=True, help="Replace the file if it is already there.")
@results_option
def sql(
    query: str | None,
    form: str | None,
    output: Path | None,
    chart: Path | None,
    title: str,
    force: bool,
    results: Path,
) -> None:
    """Query the results, read-only. With no QUERY, open a shell.

    \b
    Examples:
      evenhand sql "SELECT variant, avg(rounds) FROM games GROUP BY ALL"
      evenhand sql "FROM findings" --output findings.csv
      evenhand sql "SELECT game_id, seat, win AS value FROM seats" --chart seats.png
      evenhand sql --format json < question.sql
    """
    from evenhand.cli.sql import chart_results, query_results

    if chart and (form or output):
        raise click.UsageError("--chart writes the only file. Leave out --format and --output.")
    if chart:
        chart_results(results, query, chart, title, force)
    else:
        query_results(results, query, form, output, force)


@evenhand.command()
@click.argument("studies", nargs=-1, metavar="[STUDY]...", shell_complete=complete_study)
@click.option(
    "--compile",
    "compiles",
    is_flag=True,
    help="Compile the games that are named in place of studies, or else the shipped ones.",
)
@click.option("--coverage", is_flag=True, help="Also list the rules that never come up.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), help="[default: text]")
def check(studies: tuple[str, ...], compiles: bool, coverage: bool, form: str | None) -> None:
    """Check studies and their tables, without running them.

    A game or bot of your own is tried against the engine's laws, in a few games that are not kept,
    and against the examples and laws in GAME.examples.yaml. A game may stand in place of a study.

    \b
    Examples:
      evenhand check my_study.yaml
      evenhand check my_game.py --coverage
      evenhand check --compile london
    """
    from evenhand.cli.check import check_as_json, check_studies, compile_games

    if compiles and (coverage or form):
        raise click.UsageError("--compile goes alone. Leave out --coverage and --format.")
    if compiles:
        compile_games(studies)
    else:
        (check_as_json if form == "json" else check_studies)(studies, coverage)


@evenhand.command()
@click.argument("game", required=False, shell_complete=complete_game)
def games(game: str | None) -> None:
    """List the games, or one game's switches, tables, effects and bots.

    \b
    Example:
      evenhand games london
    """
    from evenhand.cli.games import describe_game, list_games

    describe_game(game) if game else list_games()


@evenhand.command()
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
@click.option(
    "--game",
    metavar="GAME",
    shell_complete=complete_game,
    help="Start from a shipped game and its tables.",
)
@click.option("--new-game", metavar="NAME", help="Start a game of your own, from a small example.")
@click.option("--like", metavar="KIND", help="Start it from a game of this kind, such as tricks.")
@click.option("--xlsx", is_flag=True, help="Write the tables as one Excel workbook, not as CSV.")
@click.option(
    "--rules", is_flag=True, help="Copy the game's rules too, so that you can change them."
)
def init(
    folder: Path, game: str | None, new_game: str | None, like: str | None, xlsx: bool, rules: bool
) -> None:
    """Start a designer's folder, with a study to edit.

    \b
    Examples:
      evenhand init my_london --game london
      evenhand init my_london --game london --xlsx
      evenhand init my_london --game london --rules
      evenhand init my_game --new-game treasure
      evenhand init my_game --new-game whist --like tricks
    """
    from evenhand.cli.init import start_folder

    start_folder(folder, game, new_game, xlsx, rules, like)


@evenhand.command()
@click.argument("game_id", type=int)
@click.option(
    "--study",
    metavar="STUDY",
    shell_complete=complete_study,
    help="Play the game from this study, not from results.",
)
@click.option(
    "--html",
    is_flag=False,
    flag_value="",
    type=click.Path(),
    metavar="[FILE]",
    help="Write a page that steps through the game.  [default: game-GAME_ID.html]",
)
@click.option("--force", is_flag=True, help="Replace the page's file even if it is no replay.")
@results_option
def replay(game_id: int, study: str | None, html: str | None, force: bool, results: Path) -> None:
    """Tell one game, move by move.

    \b
    Examples:
      evenhand sql "SELECT game_id FROM games ORDER BY rounds DESC LIMIT 1"
      evenhand replay 123456700000042
      evenhand replay 123456700000042 --html
    """
    from evenhand.cli.replay import replay_game

    page = None if html is None else Path(html or f"game-{game_id}.html")
    replay_game(game_id, study, results, page, force)


@evenhand.command()
@click.argument("study", shell_complete=complete_study)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: any free one]"
)
@click.option("--no-browser", is_flag=True, help="Print the address, and open nothing.")
@click.option("--terminal", is_flag=True, help="Play in text.")
@results_option
def play(study: str, port: int, no_browser: bool, terminal: bool, results: Path) -> None:
    """Take a seat, against the bots or other people.

    Each move is saved, and a finished game joins the study's playtests.

    \b
    Examples:
      evenhand play my_study.yaml
      evenhand play london_poverty --terminal
    """
    from evenhand.cli.play import play_study

    play_study(study, results, port, not no_browser, terminal)


@evenhand.command()
@click.argument("names", nargs=-1, metavar="[GAME]...", shell_complete=complete_game)
@click.option(
    "--seconds",
    type=click.FloatRange(0.01, 600),
    default=2.0,
    show_default=True,
    help="How long to spend on each figure.",
)
@click.option(
    "--wait",
    "waits",
    multiple=True,
    metavar="NAME",
    help="Time a wait: edit, rule, install, report, events, random, search, estimate, commands, "
    "or all.",
)
@click.option(
    "--beside",
    type=click.Path(exists=True, dir_okay=False),
    metavar="PYTHON",
    help="With --wait, also time the Evenhand that this Python has, such as an earlier release.",
)
@json_option
def bench(
    names: tuple[str, ...],
    seconds: float,
    waits: tuple[str, ...],
    beside: str | None,
    as_json: bool,
) -> None:
    """Measure the engine's speed on one core, beside its peers.

    \b
    Examples:
      evenhand bench london
      evenhand bench --wait edit
    """
    from evenhand.cli.bench import run_benchmarks, time_waits

    if waits:
        time_waits(waits, beside, as_json)
    elif beside:
        raise click.UsageError("--beside compares waits. Name one, as in --wait edit.")
    else:
        run_benchmarks(names, seconds, as_json)


@evenhand.command()
@click.argument("study", shell_complete=complete_study)
@cores_option
@results_option
def tune(study: str, cores: int, results: Path) -> None:
    """Search for rule values that meet a study's targets.

    The study's key `tune` gives the ranges and the targets. A stopped search carries on.

    \b
    Example:
      evenhand tune guild_party_even_levels
    """
    from evenhand.cli.tune import tune_study

    tune_study(study, results, cores)


@evenhand.command()
@click.argument("names", nargs=-1, metavar="[GAME]...", shell_complete=complete_game)
@click.option(
    "--games",
    type=click.IntRange(1),
    metavar="N",
    help="The most games to learn from, or with --weights the games for each candidate.",
)
@click.option("--more", is_flag=True, help="Go on from the present network.")
@cores_option
@click.option("--weights", is_flag=True, help="Tune the weights of one game's standard bot.")
@click.option("--generations", type=click.IntRange(1), default=40, show_default=True)
@click.option(
    "--step",
    type=click.FloatRange(0, min_open=True),
    default=0.1,
    show_default=True,
    help="The first step of each weight, as a share of its range.",
)
@click.option(
    "--confirm",
    type=click.IntRange(2),
    default=2400,
    show_default=True,
    help="The fresh deals on which the weights are confirmed.",
)
@click.option("--write", is_flag=True, help="Keep the weights, if they gain.")
@click.pass_context
def train(
    context: click.Context,
    /,
    names: tuple[str, ...],
    games: int | None,
    more: bool,
    cores: int,
    weights: bool,
    generations: int,
    step: float,
    confirm: int,
    write: bool,
) -> None:
    """Train the network that comes with a game, or tune its standard bot.

    GAME is a name or a path. With none, this trains the networks of the shipped games.

    \b
    Examples:
      evenhand train sim/london --more
      evenhand train london --weights --generations 50 --write
    """
    from evenhand.cli.train import train_networks, train_weights

    for option in ["more"] if weights else ["generations", "step", "confirm", "write"]:
        if context.get_parameter_source(option) is not click.core.ParameterSource.DEFAULT:
            raise click.UsageError(f"--{option} goes {'without' if weights else 'with'} --weights.")
    if weights and len(names) != 1:
        raise click.UsageError("--weights tunes one game. Name it.")
    if weights:
        train_weights(names[0], generations, games or 240, step, confirm, write)
    elif games and games < 100:
        raise click.UsageError("A network needs --games of 100 or more.")
    else:
        train_networks(names, games, cores, more)


@evenhand.command()
@click.argument("studies", nargs=-1, required=True, metavar="STUDY...")
@results_option
def drop(studies: tuple[str, ...], results: Path) -> None:
    """Take studies out of the database and the reports.

    \b
    Example:
      evenhand drop old_idea
    """
    from evenhand.cli.tidy import drop_studies

    drop_studies(studies, results, usable_cores())


@evenhand.command()
@click.option("--dry-run", is_flag=True, help="Say what would be deleted, and delete nothing.")
@results_option
def clean(dry_run: bool, results: Path) -> None:
    """Delete the logs that no study uses.

    \b
    Example:
      evenhand clean --dry-run
    """
    from evenhand.cli.tidy import clean_logs

    clean_logs(results, dry_run)


@evenhand.command()
@click.option(
    "--repeats",
    type=click.IntRange(1, 100_000),
    default=500,
    show_default=True,
    help="How often to repeat each check.",
)
@click.option(
    "--reports",
    type=click.IntRange(1, 10_000),
    help="How often to repeat each check of a whole report.  [default: a fifth of the repeats]",
)
@cores_option
@json_option
def calibrate(repeats: int, reports: int | None, cores: int, as_json: bool) -> None:
    """Try the statistics on games whose true figures are known.

    \b
    Example:
      evenhand calibrate --repeats 50
    """
    from evenhand.cli.calibrate import run_calibration

    run_calibration(repeats, reports or max(repeats // 5, 1), cores, as_json)


def main() -> None:
    restart_unsalted("evenhand")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every terminal has every letter.
    try:
        evenhand(prog_name="evenhand")
    except (InputError, RunError) as error:
        click.echo(str(error), err=True)
        sys.exit(2 if isinstance(error, InputError) else 1)
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        advice = ". The disk is full: make room, and try again." if is_disk_full(error) else ""
        click.echo(f"{place}{error.strerror or error}{advice}", err=True)
        sys.exit(1)

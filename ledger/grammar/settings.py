"""The settings and options that every command shares."""

from typing import Any

import click

from ledger.grammar.paths import TypedPath


def american(word: str) -> str:
    """Return a word in lower case and American spelling, which is how options are matched."""
    return word.lower().replace("armour", "armor").replace("defence", "defense").replace("manoeuvre", "maneuver")


SETTINGS: dict[str, Any] = {"token_normalize_func": american, "help_option_names": ["--help"], "max_content_width": 100}


def shared_options(hidden: bool) -> list[click.Parameter]:
    """Return the options that every command takes, either before or after its name."""
    campaign = "The campaign's file. Otherwise AFFRAY_CAMPAIGN, or the one *.affray file in this folder."
    return [
        click.Option(["-c", "--campaign"], type=TypedPath(), metavar="PATH", help=campaign, hidden=hidden),
        click.Option(["--json"], is_flag=True, help="Print one line of JSON, and never prompt.", hidden=hidden),
        click.Option(["--seed"], type=int, metavar="N", help="Make the tool's dice repeatable.", hidden=hidden),
    ]

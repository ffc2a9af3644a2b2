"""Reads the names of files as they are typed."""

import os
from pathlib import PurePath
from typing import Any

import click


def with_home(text: str) -> str:
    """Expand a leading ~ to the home folder, as a shell would. A name like ~caves.affray is left alone."""
    is_folder = text == "~" or len(PurePath(text).parts) > 1 or text.endswith(("/", os.sep))
    # Path.expanduser would raise for a user that it does not know.
    return os.path.expanduser(text) if is_folder else text  # noqa: PTH111


class TypedPath(click.Path):
    """The type of every parameter that may name a file."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(with_home(os.fspath(value)), param, ctx)

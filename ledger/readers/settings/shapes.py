"""Lists the settings and the tables' figures, with the values that each can take, from the rulebook's own types."""

from functools import cache

from msgspec import inspect

from ledger.model.rulebook import Settings
from ledger.model.tables import Tables


@cache
def shape_of(kind: type) -> inspect.StructType:
    """Return msgspec's description of a struct's fields."""
    shape = inspect.type_info(kind)
    assert isinstance(shape, inspect.StructType)
    return shape


def setting_names() -> list[str]:
    """Return the name of each setting, as it is typed."""
    return [field.encode_name for field in shape_of(Settings).fields]


def figure_names() -> list[str]:
    """Return the names of the tables that are only one number or one dice formula."""
    return [
        field.name for field in shape_of(Tables).fields if isinstance(field.type, inspect.IntType | inspect.Metadata)
    ]


@cache
def choices_of_settings() -> dict[str, tuple[str, ...]]:
    """Return each setting's values as they are typed. A number has none."""
    return {field.encode_name: _choices(field.type) for field in shape_of(Settings).fields}


def _choices(kind: inspect.Type) -> tuple[str, ...]:
    if isinstance(kind, inspect.LiteralType):
        return tuple(map(str, kind.values))
    return ("on", "off") if isinstance(kind, inspect.BoolType) else ()

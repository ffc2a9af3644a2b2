"""The values that each setting can take."""

from functools import cache

from msgspec import inspect

from ledger.model.rulebook import Settings


@cache
def choices_of_settings() -> dict[str, tuple[str, ...]]:
    """Return each setting's values as they are typed. A number has none."""
    shape = inspect.type_info(Settings)
    assert isinstance(shape, inspect.StructType)
    return {field.encode_name: _choices(field.type) for field in shape.fields}


def _choices(kind: inspect.Type) -> tuple[str, ...]:
    if isinstance(kind, inspect.LiteralType):
        return tuple(map(str, kind.values))
    return ("on", "off") if isinstance(kind, inspect.BoolType) else ()

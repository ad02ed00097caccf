"""Frozen records as JSON and back, for the figures that are cached or shipped."""

from dataclasses import fields, is_dataclass
from enum import Enum
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints


def as_json(value: Any) -> Any:
    if is_dataclass(value):
        return {each.name: as_json(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, dict):
        return {key: as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(as_json, value))
    if isinstance(value, Enum):
        return value.name
    return value.tolist() if hasattr(value, "tolist") else value


def from_json(kind: Any, value: Any) -> Any:
    origin, inner = get_origin(kind), get_args(kind)
    if value is None or kind is Any:
        return value
    if origin is UnionType:  # with None
        return from_json(inner[0], value)
    if origin is dict:
        return {key: from_json(inner[1], item) for key, item in value.items()}
    if origin in (list, tuple):
        return origin(from_json(inner[0], item) for item in value)
    if hasattr(kind, "__dataclass_fields__"):
        kinds = get_type_hints(kind)
        return kind(**{name: from_json(kinds[name], item) for name, item in value.items()})
    return kind[value] if issubclass(kind, Enum) else value

"""What every group of settings shares: validation, and the key=value form."""

import csv
import io
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Any, Self, cast, get_origin
from urllib.parse import parse_qsl, urlencode

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from analytics.limits import LIMITS
from analytics.messages import InputError

Names = Annotated[tuple[str, ...], Field(max_length=LIMITS.list_items)]
AxisNumber = Annotated[int, Field(ge=1, le=LIMITS.axes)]


def split_parts(value: str) -> list[str]:
    """The parts of a compound value such as `age:quantiles:4`. Quotes protect a colon."""
    return next(csv.reader([value.replace("\r", " ").replace("\n", " ")], delimiter=":"), [])


def join_parts(*parts: object) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=":").writerow(parts)
    return line.getvalue().removesuffix("\r\n")


def spell(value: object) -> str:
    """One value as a link writes it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


class Group(BaseModel):
    """The settings of one step. A step is cached on its group, so other keys cost it nothing."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        validate_by_name=True,
        serialize_by_alias=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        defer_build=True,
    )

    @classmethod
    @cache
    def list_keys(cls) -> frozenset[str]:
        fields = cls.model_fields.items()
        return frozenset(f.alias or n for n, f in fields if get_origin(f.annotation) is tuple)

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """Validates `values`. `None` stands for the default, and one item for a list of one."""
        given = {
            key: [value] if key in cls.list_keys() and isinstance(value, str | int) else value
            for key, value in values.items()
            if value is not None
        }
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            raise _refusal(error) from None

    @classmethod
    def from_pairs(cls, pairs: Iterable[tuple[str, str]]) -> Self:
        values: dict[str, Any] = {}
        for key, value in pairs:
            if key in cls.list_keys():
                values.setdefault(key, []).append(value)
            else:
                values[key] = value
        return cls.of(values)

    @classmethod
    def from_query(cls, query: str) -> Self:
        return cls.from_pairs(parse_qsl(query.removeprefix("?"), keep_blank_values=True))

    def pairs(self) -> list[tuple[str, str]]:
        """The keys that differ from their defaults; a list repeats its key."""
        return [
            (key, spell(item))
            for key, value in self.model_dump(exclude_defaults=True).items()
            for item in (value if isinstance(value, tuple) else [value])
        ]

    def query(self) -> str:
        return urlencode(self.pairs(), safe=":,")

    def changed(self, changes: Mapping[str, Any]) -> Self:
        return self.of(self.model_dump(exclude_defaults=True) | dict(changes))

    def part[G: Group](self, group: type[G]) -> G:
        values = {name: getattr(self, name) for name in group.model_fields}
        return cast(G, group.model_construct(**values))


def _refusal(error: ValidationError) -> InputError:
    problem = error.errors()[0]
    context = problem.get("ctx", {})
    if isinstance(worded := context.get("error"), InputError):
        worded.values = {"key": next(iter(problem["loc"]), ""), **worded.values}
        return worded
    key, value = str(problem["loc"][0]), str(problem["input"])[:80]
    match problem["type"]:
        case "extra_forbidden":
            return InputError("unknown_setting", key=key)
        case "literal_error":
            allowed = context["expected"].replace(" or ", ", ").replace("'", "")
            return InputError("setting_choice", key=key, value=value, allowed=allowed)
        case "greater_than_equal":
            return InputError("setting_below", key=key, value=value, bound=context["ge"])
        case "greater_than":
            return InputError("setting_not_above", key=key, value=value, bound=context["gt"])
        case "less_than_equal":
            return InputError("setting_above", key=key, value=value, bound=context["le"])
        case "too_long":
            return InputError("setting_too_long", key=key, bound=context["max_length"])
        case "int_parsing" | "int_from_float":
            return InputError("setting_not_whole", key=key, value=value)
    return InputError("setting_invalid", key=key, value=value)

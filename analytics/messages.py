"""What the analysis has to tell its user, as codes and values. The interface words them."""

from collections.abc import Mapping, Sequence
from typing import Any


class Remedy:
    """A change of settings that answers a notice or an error; `None` restores a default."""

    def __init__(self, code: str, changes: Mapping[str, Any], /, **values: Any) -> None:
        self.code = code
        self.changes = changes
        self.values = values


class Notice:
    """Something decided for the user. `setting` names the key that changes the decision."""

    def __init__(
        self, code: str, /, *, setting: str = "", remedies: Sequence[Remedy] = (), **values: Any
    ) -> None:
        self.code = code
        self.setting = setting
        self.remedies = tuple(remedies)
        self.values = values

    def __repr__(self) -> str:
        return _spelled(self.code, self.values)


class InputError(ValueError):
    """The file or the settings cannot give a result."""

    def __init__(self, code: str, /, *, remedies: Sequence[Remedy] = (), **values: Any) -> None:
        super().__init__(code)
        self.code = code
        self.remedies = tuple(remedies)
        self.values = values

    def __str__(self) -> str:
        return _spelled(self.code, self.values)


class NotFoundError(InputError):
    """The link names data that this server does not hold."""


class LimitError(InputError):
    """The input is past one of the stated limits."""


def _spelled(code: str, values: Mapping[str, Any]) -> str:
    details = ", ".join(f"{name}={value!r}" for name, value in values.items())
    return f"{code}({details})"

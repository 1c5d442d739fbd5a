"""Reading plans and drainage models from JSON, with errors that name the place and the cause."""

import json
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

Name = Annotated[str, Field(min_length=1, max_length=100)]
PartT = TypeVar("PartT", bound="Part")


class InputError(ValueError):
    """What is wrong with a plan or a model, in words for the engineer who wrote it."""


class Part(BaseModel):
    """An unknown key is refused, because a misspelled one would silently change the result."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True
    )

    def as_json(self) -> dict[str, Any]:
        """What was given, as plain JSON values that read back to the same part."""
        return self.model_dump(mode="json", exclude_unset=True)


def decode(content: bytes) -> Any:
    try:
        return json.loads(content)
    except ValueError as error:
        raise InputError(f"This is not valid JSON: {error}") from error


def validate(kind: type[PartT], data: Any) -> PartT:
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise InputError("; ".join(faults)) from error

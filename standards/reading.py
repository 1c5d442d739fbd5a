"""Reading plans and drainage models from JSON, with errors that name the place and the cause."""

import json
import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal
from math import isfinite
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails

# An accent can be typed in two ways, and a name must match however it was typed.
Name = Annotated[
    str,
    Field(min_length=1, max_length=100),
    AfterValidator(lambda name: unicodedata.normalize("NFC", name)),
]
PartT = TypeVar("PartT", bound="Part")
Location = Sequence[int | str]

MOST_MB = 5
MOST_BYTES = MOST_MB * 2**20
MOST_DEPTH = 30
MOST_DECIMAL_PLACES = 400  # More than any float has.
FAULTS_LISTED = 8
MOST_FAULTS_EXAMINED = 20_000

_TOKEN = re.compile(
    r'(?P<text>"(?:[^"\\]|\\.)*+"?)(?P<colon>\s*:)?'
    r"|(?P<number>NaN|-?Infinity|-?\d[\d.eE+-]*)|(?P<open>[\[{])|(?P<close>[\]}])",
    re.ASCII,
)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_WORDING = {
    kind: words
    for kinds, words in {
        "float_type float_parsing decimal_type decimal_parsing": "Must be a number",
        "int_type int_parsing int_from_float": "Must be a whole number",
        "finite_number": "Must be a finite number",
        "bool_type bool_parsing": "Must be true or false",
        "string_type": "Must be text in quotation marks",
        "list_type tuple_type": "Must be a list in [ ]",
        "dict_type model_type model_attributes_type": "Must be an object in {{ }}",
        "literal_error enum": "Must be {expected}",
        "greater_than": "Must be more than {gt}",
        "greater_than_equal": "Must be at least {ge}",
        "less_than": "Must be less than {lt}",
        "less_than_equal": "Must be at most {le}",
        "string_too_short": "Must not be blank.",
        "string_too_long": "Must be at most {max_length} characters long.",
        "too_short": "Needs {min_length} or more entries, and has {actual_length}.",
        "too_long": "Can have {max_length} entries at most.",
        "union_tag_invalid": "The type must be one of {expected_tags}, not '{tag}'.",
        "union_tag_not_found": '"type" is missing.',
    }.items()
    for kind in kinds.split()
}


class InputError(ValueError):
    """What is wrong with a plan or a model, in words for the engineer who wrote it."""


class Part(BaseModel):
    """An unknown key is refused, because a misspelled one would silently change the result."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True
    )

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, data: Any) -> Any:
        """Programs write null for whatever was left blank."""
        if not isinstance(data, dict):
            return data
        optional = {name for name, field in cls.model_fields.items() if not field.is_required()}
        return {k: v for k, v in data.items() if v is not None or k not in optional}

    @field_validator("*")
    @classmethod
    def _can_be_computed_exactly(cls, value: Any) -> Any:
        """As an exact fraction, a decimal such as "1e-999999999" would take hours to build."""
        if isinstance(value, Decimal) and abs(int(value.as_tuple().exponent)) > MOST_DECIMAL_PLACES:
            raise ValueError("The number has too many decimal places.")
        return value

    def as_json(self) -> dict[str, Any]:
        """What was given, as plain JSON values that read back to the same part."""
        return self.model_dump(mode="json", exclude_unset=True)


def read_file(path: str | Path) -> Any:
    """The JSON in a file, or on standard input if the path is `-`."""
    try:
        if str(path) == "-":
            return decode(sys.stdin.buffer.read(MOST_BYTES + 1))
        with Path(path).open("rb") as file:
            return decode(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error


def decode(content: bytes) -> Any:
    """JSON in UTF-8, UTF-16 or Windows-1252, with nothing in it that could be misread."""
    if len(content) > MOST_BYTES:
        raise InputError(f"The file is too large. The limit is {MOST_MB} MB.")
    text = as_text(content).replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise InputError("The file is empty.")
    if found := _UNSTORABLE.search(text):
        raise _on_line(text, found.start(), _unstorable(found[0]))
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"This is not valid JSON at line {error.lineno}, column {error.colno}: {_cause(error)}."
        ) from error
    except (RecursionError, ValueError) as error:
        _check_tokens(text)  # Finds the line of the deep nesting or the endless number.
        raise InputError("This is not valid JSON.") from error
    _check_tokens(text)
    return data


def as_text(content: bytes) -> str:
    encoding = json.detect_encoding(content)
    for attempt in [encoding, "cp1252"] if encoding == "utf-8" else [encoding]:
        try:
            return content.decode(attempt, "surrogatepass")
        except UnicodeDecodeError:
            continue
    raise InputError("The file is not readable as text. Save it as JSON, in UTF-8.")


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if not after or error.msg.startswith("Unterminated"):
        return "the file ends too soon"
    if re.match(r",\s*[\]}]", before[-1:] + after) or "trailing comma" in error.msg:
        return "remove the comma before the closing bracket"
    if after.startswith(("//", "/*", "#")):
        return "JSON cannot hold comments"
    if after[0] in "'\u2018\u2019\u201c\u201d":
        return 'use straight double quotation marks (")'
    if error.doc[error.pos] == "\xa0":
        return "replace the non-breaking space with an ordinary one"
    if not before:
        return "it must begin with {"
    return error.msg[0].lower() + error.msg[1:].removesuffix(" at")


def _check_tokens(text: str) -> None:
    """Refuse what Python's parser lets through, on the line where it stands."""
    keys: list[set[str]] = []
    for token in _TOKEN.finditer(text):
        fault = None
        if token["open"]:
            keys.append(set())
            if len(keys) > MOST_DEPTH:
                fault = f"The brackets are nested more than {MOST_DEPTH} deep."
        elif token["close"]:
            keys.pop()
        elif token["number"]:
            if not isfinite(float(token["number"])):
                fault = f"{_short(token['number'])} is not a finite number."
        else:
            words = json.loads(token["text"]) if "\\" in token["text"] else token["text"][1:-1]
            if found := _UNSTORABLE.search(words):
                fault = _unstorable(found[0])
            elif token["colon"]:
                if words in keys[-1]:
                    fault = f"The key {_shown(words)} is repeated. Keep only one."
                keys[-1].add(words)
        if fault:
            raise _on_line(text, token.start(), fault)


def _unstorable(character: str) -> str:
    kind = "a NUL character" if character == "\0" else "a lone surrogate (half of a character)"
    return f"There is {kind}, which has no place in JSON text."


def _on_line(text: str, position: int, fault: str) -> InputError:
    line = text.count("\n", 0, position) + 1
    return InputError(f"At line {line}: {fault}")


def validate(kind: type[PartT], data: Any) -> PartT:
    """The part that `data` describes. The error lists the first few faults, one to a line."""
    try:
        part = kind.model_validate(data)
    except ValidationError as error:
        if error.error_count() > MOST_FAULTS_EXAMINED:
            raise InputError(f"There are {error.error_count():,} faults. Check the file.") from None
        raise _listed(data, [worded(fault) for fault in error.errors()]) from error
    if faults := list(_flags_as_numbers(data, part, ())):
        raise _listed(data, faults)
    return part


def _flags_as_numbers(given: Any, read: Any, at: Location) -> Iterator[tuple[Location, str]]:
    """Pydantic reads true as 1, and its strict mode would refuse numbers in quotation marks."""
    if isinstance(given, bool) and type(read) in (int, float):
        yield at, f"Must be a number, not {_shown(given)}."
    elif isinstance(given, dict) and isinstance(read, BaseModel):
        for key, value in given.items():
            yield from _flags_as_numbers(value, getattr(read, key, None), (*at, key))
    elif isinstance(given, list | tuple) and isinstance(read, list | tuple):
        for index, (value, as_read) in enumerate(zip(given, read, strict=False)):
            yield from _flags_as_numbers(value, as_read, (*at, index))


def worded(fault: ErrorDetails) -> tuple[Location, str]:
    kind, at = fault["type"], fault["loc"]
    if kind == "extra_forbidden":
        return at[:-1], f"Unknown key {_shown(at[-1])}."
    if kind == "missing":
        what = f"Column {at[-1] + 1}" if isinstance(at[-1], int) else _shown(at[-1])
        return at[:-1], f"{what} is missing."
    if kind not in _WORDING:
        return at, fault["msg"].removeprefix("Value error, ")
    limits = {name: _limit(value) for name, value in fault.get("ctx", {}).items()}
    words = _WORDING[kind].format(**limits)
    return at, words if words.endswith(".") else f"{words}, not {_shown(fault['input'])}."


def _limit(value: Any) -> str:
    if isinstance(value, int | float | Decimal):
        return f"{value:,f}".rstrip("0").rstrip(".") if value % 1 else f"{int(value):,}"
    return _short(str(value), 300)


def _listed(data: Any, faults: Sequence[tuple[Location, str]]) -> InputError:
    lines = [
        f"{place}: {words}" if (place := _place(data, at)) else words
        for at, words in faults[:FAULTS_LISTED]
    ]
    if len(faults) > FAULTS_LISTED:
        lines.append(f"And {len(faults) - FAULTS_LISTED:,} more.")
    return InputError("\n".join(lines))


def _place(data: Any, at: Location) -> str:
    """Such as `ponds "North" > stage_area row 2, column 1`."""
    steps: list[str] = []
    in_row = False
    for key in at:
        if isinstance(key, int):
            data = data[key] if isinstance(data, list | tuple) and key < len(data) else None
            name = data.get("name") if isinstance(data, dict) else None
            if isinstance(name, str) and name.strip():
                steps[-1] += f" {_shown(name)}"
            else:
                steps[-1] += f", column {key + 1}" if in_row else f" row {key + 1}"
        elif not (in_row and isinstance(data, dict) and data.get("type") == key):
            data = data.get(key) if isinstance(data, dict) else None
            steps.append(key)
        in_row = isinstance(key, int)
    return " > ".join(steps)


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, Decimal):
        return _short(str(value))
    return _short(json.dumps(value, ensure_ascii=False, default=str))


def _short(text: str, most: int = 102) -> str:
    return text if len(text) <= most else f"{text[:40]}..."

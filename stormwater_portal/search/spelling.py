"""Finding words in columns that keep no search text, as `Cases.matching` finds them in a case.

Parcels and outfalls are loaded in bulk, so they are scanned as they stand: each letter sought
becomes the set of its cases and accents, which both databases can match without an extension.
"""

from collections import defaultdict
from functools import cache
from typing import Any

from django.db.models import Expression, F, Func, Lookup, Q, TextField, Value
from django.db.models.functions import Coalesce, Replace

from casework.cases.words import LONG_FORMS, plain, sought

LATIN = range(ord("A"), 0x180)
MOST_WORDS = 12


class Holds(Lookup):  # type: ignore[type-arg]
    """The text holds a pattern of literals and [sets], which GLOB and a regex read alike."""

    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        text, params = self.process_lhs(compiler, connection)
        if connection.vendor == "sqlite":
            return f"{text} GLOB %s", [*params, f"*{self.rhs}*"]
        return f"{text} ~ %s", [*params, self.rhs]


@cache
def _forms() -> dict[str, str]:
    forms: dict[str, str] = defaultdict(str)
    for letter in map(chr, LATIN):
        forms["".join(plain(letter))] += letter
    return dict(forms)


def _pattern(word: str) -> str:
    sets = (_forms().get(sign, sign + sign.upper()) if sign.isalpha() else "" for sign in word)
    return "".join(f"[{forms}]" if forms else sign for sign, forms in zip(word, sets, strict=True))


def _joined(columns: tuple[str, ...]) -> Expression:
    """With a space on each side of every word, and without the punctuation inside one."""
    parts = [Coalesce(F(column), Value("")) for column in columns]
    text: Expression = Func(
        *parts,
        template="(' ' || %(expressions)s || ' ')",
        arg_joiner=" || ' ' || ",
        output_field=TextField(),
    )
    for sign in "-.'\u2019,":
        text = Replace(text, Value(sign), Value(" " * (sign == ",")), output_field=TextField())
    return text


def in_columns(typed: str, *columns: str) -> Q:
    """Every word is in one of the columns, spelled out or abbreviated."""
    text, found = _joined(columns), Q()
    # The longest word rules out the most rows, and so spares the others.
    for word in sorted(sought(typed), key=len, reverse=True)[:MOST_WORDS]:
        short = [f" {short} " for short, long in LONG_FORMS.items() if word in long.split()]
        found &= Q(*(Holds(text, _pattern(form)) for form in [word, *short]), _connector=Q.OR)
    return found

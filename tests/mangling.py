"""Damage for the property tests to do. `TEST_TIMES=100` tries a hundred times the examples."""

import os
from copy import deepcopy

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

ODD_TEXTS = [
    *("", " ", "-", ".", ",", "0", "-0", "-1", "0.0000001", "1e-400", "1e400", "NaN", "inf"),
    *("9" * 10, "9" * 20, "9" * 400, "1,2,3", "1/0", "½", "²", "٣", "(5)", "$", "5%", "1_000"),
    *("0001-01-01", "9999-12-31", "1900-01-01", "2199-12-31", "2027-02-30", "2027-03-01"),
    *("2027-03-02", "13/13/13", "45000", "true", "no", "N/A", "#REF!", "a@b", "=1+1", "{0}{x}%s"),
    *("\0", "a\0b", "a\r\nb", "\t", "\u200b", "\u202e", "ß" * 60, "İ" * 40, "😀", "x" * 5000),
]
odd_texts = st.sampled_from(ODD_TEXTS) | st.text(max_size=12)
odd_values = st.one_of(
    st.sampled_from([0, -1, 1, 1e-300, 1e-9, 0.01, 99.999, 100, 9999, 1e9, 1e300, 10**30]),
    st.sampled_from([None, True, False, [], {}, [[]], [None], {"name": "A"}]),
    st.floats(0, 1000),
    odd_texts,
)


def examples(count):
    times = int(os.environ.get("TEST_TIMES", "1"))
    return settings(max_examples=count * times, suppress_health_check=list(HealthCheck))


@st.composite
def mangled_bytes(draw, content):
    """Overwritten in places, or cut short."""
    for _ in range(draw(st.integers(1, 4))):
        at, noise = draw(st.integers(0, len(content))), draw(st.binary(min_size=1, max_size=4))
        content = content[:at] + noise + content[at + len(noise) :]
    return (
        content[: draw(st.integers(0, len(content)))] if draw(st.integers(0, 5)) == 5 else content
    )


@st.composite
def mangled_json(draw, value):
    """With a value or two replaced, scaled, dropped or given twice."""
    value = deepcopy(value)
    for _ in range(draw(st.integers(1, 2))):
        holder, key = draw(st.sampled_from(list(_places(value)) or [({"": 0}, "")]))
        how = draw(st.sampled_from(["replace", "scale", "drop", "repeat"]))
        if how == "drop":
            del holder[key]
        elif how == "repeat" and isinstance(holder, list):
            holder.append(deepcopy(holder[key]))
        elif how != "replace" and type(holder[key]) in (int, float):
            holder[key] *= draw(st.sampled_from([0, 1e-12, 0.001, 0.5, 2, 50, 1000]))
        else:
            holder[key] = deepcopy(draw(odd_values))
    return value


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])

"""The words by which a record is found, with the differences that people ignore taken out."""

import re
import unicodedata

from standards.streets import SPELLED_OUT

DIRECTIONS = {"n": "north", "s": "south", "e": "east", "w": "west"}
LONG_FORMS = SPELLED_OUT | DIRECTIONS
# These are typed inside a word or left out: 59024-100, O'Brien, L.L.C.
INSIDE_A_WORD = re.compile(r"[-.'\u2010-\u2015\u2019]")
PADDED_NUMBER = re.compile(r"\b([A-Z]+-\d{4}-)0+(\d+)\b")
# Letters whose stroke Unicode does not count as an accent.
STROKED = str.maketrans("øłđ", "old")


def plain(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(STROKED)
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+", INSIDE_A_WORD.sub("", bare))


def searchable(text: str) -> str:
    """What is stored: the words, each abbreviation spelled out, and a number without its zeros.

    A change here needs a migration that writes every case's text again.
    """
    words = plain(PADDED_NUMBER.sub(r"\g<0> \1\2", text))
    return " ".join(f"{word} {LONG_FORMS[word]}" if word in LONG_FORMS else word for word in words)


def sought(typed: str) -> list[str]:
    """What the stored text must contain. A lone N stays, since it may be the start of N6120."""
    spelled_out = " ".join(SPELLED_OUT.get(word, word) for word in plain(typed))
    return list(dict.fromkeys(spelled_out.split()))

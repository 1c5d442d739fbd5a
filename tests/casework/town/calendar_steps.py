from datetime import date

from casework.town.calendar_edits import AddClosure, carry_out

TRAINING = {"day": "3/19/27", "name": "Training", "planned": "yes"}


def march(day):
    return date(2027, 3, day)


def april(day):
    return date(2027, 4, day)


def review(case):
    return case.deadlines.get(kind="review")


def close(director, day, **fields):
    return carry_out(director, AddClosure(day, "Training", **fields))

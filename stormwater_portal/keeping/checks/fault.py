from typing import NamedTuple


class Fault(NamedTuple):
    """Something that is not as it was recorded, and the primary key of its case if it has one."""

    case_id: int | None
    text: str

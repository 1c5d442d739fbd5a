"""The profile's table for violations, forfeitures and the recovery of costs."""

from decimal import Decimal
from typing import Self

from pydantic import Field, model_validator

from standards.calendar import Period
from standards.profile.base import Provision, Table


class EnforcementTable(Table):
    attorney_title: str
    least_forfeiture: Decimal = Field(gt=0)
    most_forfeiture: Decimal = Field(gt=0)
    further_actions: list[Provision] = Field(min_length=1)
    least_time_to_cure: Period | None = None
    time_to_pay: Period
    roll_closes_month: int = Field(ge=1, le=12)
    roll_closes_day: int = Field(ge=1, le=31)
    roll_code: str

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.least_forfeiture > self.most_forfeiture:
            raise ValueError("the least_forfeiture is more than the most_forfeiture")
        return self

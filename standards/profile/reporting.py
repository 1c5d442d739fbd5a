from datetime import date
from typing import Self

from pydantic import Field, model_validator

from standards.profile.base import Table

A_COMMON_YEAR = 2001


class ReportingTable(Table):
    """The annual report under the municipality's own MS4 permit. It covers a calendar year."""

    form: str = "Form 3400-224"
    due_month: int = Field(default=3, ge=1, le=12)
    due_day: int = Field(default=31, ge=1, le=31)
    remind_days_before: int = Field(default=60, ge=0, le=365)

    @model_validator(mode="after")
    def _due_every_year(self) -> Self:
        try:
            self.due_on(A_COMMON_YEAR - 1)
        except ValueError:
            raise ValueError("due_month and due_day must name a day that every year has") from None
        return self

    def due_on(self, year: int) -> date:
        """The last day to file the report that covers `year`."""
        return date(year + 1, self.due_month, self.due_day)

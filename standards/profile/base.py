from pydantic import BaseModel, ConfigDict


class Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Provision(Table):
    section: str
    text: str

    def __str__(self) -> str:
        return f"{self.text} ({self.section})"

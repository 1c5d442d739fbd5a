from casework.cases.models.case import Case, CaseLink, Cases, YearlyCounter, hidden_from, party_to
from casework.cases.models.forms import SavedForm, UsedKey
from casework.cases.models.parties import CaseInvitation, ContactDetails, Parties, Party
from casework.cases.words import searchable

__all__ = [
    "Case",
    "CaseInvitation",
    "CaseLink",
    "Cases",
    "ContactDetails",
    "Parties",
    "Party",
    "SavedForm",
    "UsedKey",
    "YearlyCounter",
    "hidden_from",
    "party_to",
    "searchable",
]

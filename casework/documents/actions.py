from casework.acts import Act, official_act
from casework.cases.models import Case
from casework.documents.models import Document, Documents
from casework.people.models import Role
from casework.refusals import Refused


def sealable(case: Case) -> Documents:
    return case.documents.visible_to({Role.DIRECTOR}).unsealed().exclude(dated=None)


@official_act(by=Role.DIRECTOR, when=lambda case: sealable(case).exists())
def seal_document(case: Case, act: Act, *, document: Document, reason: str) -> None:
    """Nothing filed is deleted. A misfiled document is closed to everyone but the Director."""
    if not sealable(case).filter(pk=document.pk).update(sealed_on=act.today):
        raise Refused("That document is already sealed.", "document")
    act.record(
        "document.sealed",
        f"Sealed a misfiled document: {reason}",
        staff_only=document.audience == Document.Audience.STAFF,
        document=document.fingerprint(),
    )

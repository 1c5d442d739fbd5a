"""The pages under /cases/<uuid>/ that every kind of case has."""

from django.urls import path

from casework.cases import party_views, views
from casework.cases.act_view import ActView
from casework.correspondence import views as correspondence
from casework.costs import views as costs
from casework.documents import views as documents
from casework.inspections import views as inspections
from casework.ledger import views as ledger
from casework.notices import views as notices
from casework.records.contents import Version
from casework.records.views import WholeRecord

ACT_PAGES: list[type[ActView]] = [
    correspondence.SendMessage,
    correspondence.CloseMessages,
    correspondence.AddNote,
    ledger.RecordPayment,
    notices.RecordMailing,
    notices.ConfirmNothingUnentered,
    correspondence.RecordCorrespondence,
    ledger.RefundPayment,
    ledger.ReverseEntry,
    costs.StrikeWork,
    documents.SealDocument,
]

urlpatterns = [
    path("", views.case_page, name="case"),
    path("record.pdf", WholeRecord.as_view(), name="public_record"),
    path(
        "attorney-record.pdf", WholeRecord.as_view(version=Version.ATTORNEY), name="attorney_record"
    ),
    path("people/", party_views.People.as_view(), name="case_people"),
    path("people/<int:pk>/remove/", party_views.RemoveParty.as_view(), name="remove_party"),
    path(
        "invitations/<int:pk>/cancel/",
        party_views.CancelInvitation.as_view(),
        name="cancel_case_invitation",
    ),
    path("documents/<uuid:document>/", documents.ServeDocument.as_view(), name="document"),
    path("letters/<uuid:letter>/", notices.Letter.as_view(), name="letter"),
    path("letters/<uuid:letter>.pdf", notices.LetterPdf.as_view(), name="letter_pdf"),
    *(page.route() for page in ACT_PAGES + inspections.ACT_PAGES),
]

from django.urls import include, path

from permits.agreements.views import acts, generate, page

on_a_case = [
    path("tasks/agreement/generate/", generate.Generate.as_view(), name="generate_agreement"),
    path("agreement/", page.Text.as_view(), name="agreement_text"),
    path("agreement.pdf", page.TextPdf.as_view(), name="agreement_pdf"),
    path("agreement.css", page.Spaces.as_view(), name="agreement_css"),
    *(act_page.route() for act_page in acts.ON_AGREEMENT + acts.ON_PERMIT),
]

urlpatterns = [path("cases/<uuid:uuid>/", include(on_a_case))]

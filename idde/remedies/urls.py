from django.urls import include, path

from idde.remedies.views import acts, referral

on_a_case = [
    path("referrals/<int:pk>/", referral.ReferralLetter.as_view(), name="referral_letter"),
    path("referrals/<int:pk>.pdf", referral.ReferralPacket.as_view(), name="referral_packet"),
    *(page.route() for page in acts.ACT_PAGES),
]

urlpatterns = [path("cases/<uuid:uuid>/", include(on_a_case))]

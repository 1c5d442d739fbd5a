from django.urls import path
from django.views.generic import RedirectView

from casework.town.models import Topic

urlpatterns = [
    path("", RedirectView.as_view(url="/"), name="settings"),
    *(
        path(f"{topic}/", RedirectView.as_view(url="/"), name=f"settings_{topic}")
        for topic in Topic
    ),
]

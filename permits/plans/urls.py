from django.urls import URLPattern, URLResolver, include, path

from permits.plans import review_views
from permits.plans.steps import views
from permits.plans.steps.parts import STEPS

engineering = [
    path("", views.Hub.as_view(), name="engineering"),
    path("upload/", views.UploadPlan.as_view(), name="upload_plan"),
    path("plan.json", views.DownloadWorkingPlan.as_view(), name="working_plan"),
]
for step, part in STEPS.items():
    address = step.replace("_", "-")
    engineering.append(path(f"{address}/", views.Part.as_view(step=step), name=f"plan_{step}"))
    for rows in part.lists:
        view, name = views.Row.as_view(step=step, form_class=rows), rows.path[-1]
        engineering.append(path(f"{address}/{name}/", view, name=f"plan_{name}_row"))

on_a_case: list[URLPattern | URLResolver] = [
    path("", include("permits.plans.drainage.urls")),
    path("tasks/engineering/", include(engineering)),
    path("submittals/<int:number>.json", views.DownloadPlan.as_view(), name="submittal_plan"),
    *review_views.urlpatterns,
]

urlpatterns = [path("cases/<uuid:uuid>/", include(on_a_case))]

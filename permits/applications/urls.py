from django.urls import URLPattern, URLResolver, include, path

from permits.applications.forms import contacts, steps
from permits.applications.views import acts, comments, page, start, tasks


def _step(name: str, form_class: type[steps.StepForm], **options: str) -> URLPattern:
    view = tasks.Step.as_view(step=name, form_class=form_class, **options)
    return path(f"{name.replace('_', '-')}/", view, name=name)


task_list = [
    path("", tasks.TaskList.as_view(), name="tasks"),
    _step("project", steps.ProjectForm),
    path("site/", tasks.SiteStep.as_view(), name="site"),
    _step("areas", steps.AreasForm),
    path("applicant/", tasks.ApplicantStep.as_view(), name="applicant"),
    _step("contacts", contacts.ContactsForm, template_name="applications/contacts.html"),
    _step("legal_description", steps.LegalDescriptionForm),
    _step("certification", steps.CertificationForm),
    _step("replies", steps.RepliesForm, template_name="applications/replies.html"),
    path("practices/", tasks.Practices.as_view(), name="practices"),
    path("practices/new/", tasks.PracticeStep.as_view(), name="add_practice"),
    path("practices/<int:pk>/", tasks.PracticeStep.as_view(), name="practice"),
    path("practices/<int:pk>/remove/", tasks.RemovePractice.as_view(), name="remove_practice"),
    path("documents/", tasks.DocumentsStep.as_view(), name="documents"),
    path("documents/<int:pk>/", tasks.DocumentsStep.as_view(), name="attachment"),
    path("documents/<int:pk>/remove/", tasks.RemoveAttachment.as_view(), name="remove_attachment"),
    path("agreement/", tasks.AgreementStep.as_view(), name="agreement"),
]

on_a_case: list[URLPattern | URLResolver] = [
    path("tasks/", include(task_list)),
    path("delete/", tasks.DeleteDraft.as_view(), name="delete_draft"),
    path("resubmit/", tasks.Resubmit.as_view(), name="resubmit"),
    path("submittals/<int:number>/", page.SubmittalPage.as_view(), name="submittal"),
    path("submittals/<int:number>.zip", page.SubmittalArchive.as_view(), name="submittal_zip"),
    path("comments/<int:pk>/", comments.Comments.as_view(), name="edit_comment"),
    *(act_page.route() for act_page in acts.ACT_PAGES),
]

urlpatterns = [
    path("screening/", start.screening, name="screening"),
    path("applications/new/", start.start_application, name="start_application"),
    path("staff/paper/", start.start_paper_application, name="start_paper_application"),
    path("cases/<uuid:uuid>/", include(on_a_case)),
]

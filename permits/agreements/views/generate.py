"""The step of an application that generates its agreement from the answers."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from casework.refusals import Refused
from permits.agreements import filed, opening
from permits.agreements.forms import GenerateForm
from permits.applications import checklist
from permits.applications.views.tasks import WorkingCopyView


class Generate(WorkingCopyView):
    def check(self) -> None:
        super().check()
        if filed.ITEM not in (item.key for item in checklist.asked_items(self.copy)):
            raise Refused("By its answers so far, this application needs no maintenance agreement.")

    def get(self, request: HttpRequest) -> HttpResponse:
        earlier = filed.filed_in(self.copy).generated
        initial = {
            "drafter": "" if self.as_staff else self.user.name,
            "return_address": opening.office_address(self.case),
        }
        if earlier:
            initial = {name: getattr(earlier, name) for name in initial}
        return self.show(GenerateForm(initial=initial))

    def post(self, request: HttpRequest) -> HttpResponse:
        form = GenerateForm(request.POST)
        if not form.is_valid():
            return self.show(form)
        try:
            upload = filed.write(self.copy, self.user, **form.cleaned_data)
        except Refused as refusal:
            form.refuse(refusal)
            return self.show(form)
        with self.editing() as copy:
            filed.attach(copy, upload)
        messages.success(request, "The agreement is generated and attached. Please read it.")
        return redirect("agreement", self.case.uuid)

    def show(self, form: GenerateForm) -> HttpResponse:
        return self.render(
            "agreements/generate.html",
            form=form,
            it=filed.answers_of(self.copy),
            gaps=filed.gaps_in(self.copy),
            filed=filed.filed_in(self.copy),
        )

"""Listing, changing and removing discharge points, catchments and ponds."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from casework.acts import first_use
from casework.cases.models import UsedKey
from casework.forms import entry_key
from casework.refusals import Refused
from permits.applications.views.tasks import WorkingCopyView
from permits.plans import assessment
from permits.plans.drainage import edits, forms, summaries
from permits.plans.drainage.edits import Address, Gone, Row
from standards import reading
from standards.findings import Report
from standards.plan import DischargePoint, Plan


class Unfit(Refused):
    """The entry cannot be saved as it is. Any other refusal means that the copy has closed."""


class DrainageView(WorkingCopyView):
    address: Address

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.address = Address(*(request.GET.get(key, "") for key in ("point", "side", "name")))
        try:
            return super().dispatch(request, *args, **kwargs)
        except Gone as gone:
            if request.method == "POST" and UsedKey.objects.filter(key=entry_key(request)).exists():
                messages.success(request, "That was already done.")
            else:
                messages.warning(request, str(gone))
            return self.back()

    @property
    def points(self) -> list[Row]:
        return self.copy.plan.get("discharge_points", [])

    def url_of(self, point: str) -> str:
        return f"{reverse('drainage_point', args=[self.case.uuid])}?{Address(point).query}"

    def back(self) -> HttpResponse:
        """To the point's page while there is such a point, and otherwise to the list."""
        self.copy.refresh_from_db()
        if any(point["name"] == self.address.point for point in self.points):
            return redirect(self.url_of(self.address.point))
        return redirect("plan_peaks", self.case.uuid)

    def render(self, template: str, **context: Any) -> HttpResponse:
        shared = {"address": self.address, "side": edits.SIDES.get(self.address.side)}
        return super().render(f"plans/drainage/{template}.html", **shared | context)

    def assess(self) -> tuple[Report | None, dict[str, Any]]:
        """The report, and what the page says of the peak standard."""
        try:
            report = assessment.report(self.copy)
        except reading.InputError as error:
            return None, {"fault": str(error)}
        peak = (f for f in report.findings if f.standard == "peak") if report else iter(())
        return report, {"finding": next(peak, None), "needs_areas": report is None}

    @contextmanager
    def changing(self) -> Iterator[list[Row]]:
        """The points as they are now, under the lock. Only a plan that can be read is kept."""
        with self.editing() as copy:
            points = copy.plan.setdefault("discharge_points", [])
            try:
                yield points
                for point in points:
                    reading.validate(DischargePoint, point)
                if (plan := assessment.plan_json(copy)) is not None:
                    reading.validate(Plan, plan)
            except reading.InputError as error:
                # The page itself says which model this is.
                words = str(error).removeprefix(f"{self.address.side}: ")
                raise Unfit(words, "to" if "in a loop" in words else None) from error
            except Refused as refusal:
                raise Unfit(str(refusal), refusal.field) from refusal
            if not points:
                del copy.plan["discharge_points"]


class PointList(DrainageView):
    def get(self, request: HttpRequest) -> HttpResponse:
        report, standing = self.assess()
        entries = [summaries.point_entry(p, summaries.peaks_of(p, report)) for p in self.points]
        return self.render("points", entries=entries, **standing)


class PointPage(DrainageView):
    def get(self, request: HttpRequest) -> HttpResponse:
        point = edits.find_point(self.points, self.address)
        report, standing = self.assess()
        peaks = summaries.peaks_of(point, report)
        return self.render(
            "point",
            point=point,
            several=len(self.points) > 1,
            storms=summaries.storms(point, peaks, self.case.law),
            sides=summaries.sides(point, peaks),
            **standing,
        )


class EditView(DrainageView):
    """Adds a row, or changes the one that the address names."""

    template_name: ClassVar[str]

    def find(self, points: list[Row]) -> Row | None:
        raise NotImplementedError

    def make_form(self, data: Any, saved: Row | None) -> forms.PartForm:
        raise NotImplementedError

    def save(self, points: list[Row], old: Row | None, new: Row) -> None:
        raise NotImplementedError

    def after_saving(self, row: Row) -> HttpResponse:
        return self.back()

    def get(self, request: HttpRequest) -> HttpResponse:
        saved = self.find(self.points)
        return self.show(self.make_form(None, saved), edits.fingerprint(saved))

    def post(self, request: HttpRequest) -> HttpResponse:
        form = self.make_form(request.POST, self.find(self.points))
        seen = request.POST.get("seen", "")
        if not form.is_valid():
            return self.show(form, seen)
        try:
            with self.changing() as points:
                old = self.find(points)
                is_new_work = first_use(entry_key(request))
                if old and edits.fingerprint(old) not in (seen, edits.fingerprint(form.row)):
                    seen = edits.fingerprint(old)
                    raise Refused(
                        f"“{old['name']}” has been changed since this page was opened. Save "
                        "again to replace it with what is below."
                    )
                if old or is_new_work:
                    self.save(points, old, form.row)
        except Unfit as refusal:
            form.refuse(refusal)
            return self.show(form, seen)
        done = "was saved" if old or is_new_work else "was already added"
        messages.success(request, f"{form.row['name']} {done}.")
        return self.after_saving(form.row)

    def show(self, form: forms.PartForm, seen: str) -> HttpResponse:
        return self.render(self.template_name, form=form, seen=seen)


class EditPoint(EditView):
    template_name = "edit_point"

    def find(self, points: list[Row]) -> Row | None:
        return edits.find_point(points, self.address) if self.address.point else None

    def make_form(self, data: Any, saved: Row | None) -> forms.PartForm:
        return forms.PointForm(data, saved=saved, law=self.case.law)

    def save(self, points: list[Row], old: Row | None, new: Row) -> None:
        edits.save_point(points, old, new)

    def after_saving(self, row: Row) -> HttpResponse:
        return redirect(self.url_of(row["name"]))


class EditNode(EditView):
    kind: ClassVar[str]
    form_class: ClassVar[type[forms.NodeForm]]

    def find(self, points: list[Row]) -> Row | None:
        rows = edits.nodes(edits.find_point(points, self.address), self.address.side, self.kind)
        return edits.find(rows, self.address.name, self.kind) if self.address.name else None

    def make_form(self, data: Any, saved: Row | None) -> forms.PartForm:
        ponds = edits.nodes(edits.find_point(self.points, self.address), self.address.side, "pond")
        return self.form_class(data, saved=saved, side=self.address.side, ponds=ponds)

    def save(self, points: list[Row], old: Row | None, new: Row) -> None:
        point = edits.find_point(points, self.address)
        edits.save_node(point, self.address.side, self.kind, old, new)


class EditCatchment(EditNode):
    kind, form_class, template_name = "catchment", forms.CatchmentForm, "edit_catchment"


class EditPond(EditNode):
    kind, form_class, template_name = "pond", forms.PondForm, "edit_pond"

    def get(self, request: HttpRequest) -> HttpResponse:
        try:
            edits.check_room_for_pond(
                edits.find_point(self.points, self.address), self.address.side
            )
        except Refused as refusal:
            messages.warning(request, str(refusal))
            return self.back()
        return super().get(request)

    def make_form(self, data: Any, saved: Row | None) -> forms.PartForm:
        form = super().make_form(data, saved)
        assert isinstance(form, forms.PondForm)
        point = edits.find_point(self.points, self.address)
        if not saved:
            form.offer_inflows(edits.draining_to(point, self.address.side, None))
        return form

    def save(self, points: list[Row], old: Row | None, new: Row) -> None:
        super().save(points, old, new)
        if not old:
            point = edits.find_point(points, self.address)
            edits.divert(point, self.address.side, self.request.POST.getlist("inflows"), new)


class RemoveView(DrainageView):
    """Asks first, and removes only the row that it asked about."""

    kind: ClassVar[str]

    def find(self, points: list[Row]) -> Row:
        point = edits.find_point(points, self.address)
        rows = edits.nodes(point, self.address.side, self.kind)
        return edits.find(rows, self.address.name, self.kind)

    def remove(self, points: list[Row], row: Row) -> None:
        edits.remove_node(edits.find_point(points, self.address), self.address.side, self.kind, row)

    def consequences(self, row: Row) -> dict[str, Any]:
        point = edits.find_point(self.points, self.address)
        edits.check_removable(point, self.address.side, self.kind)
        upstream = edits.draining_to(point, self.address.side, row["name"])
        return {"upstream": upstream, "destination": summaries.destination(row)}

    def get(self, request: HttpRequest) -> HttpResponse:
        row = self.find(self.points)
        try:
            consequences = self.consequences(row)
        except Refused as refusal:
            messages.warning(request, str(refusal))
            return self.back()
        seen = edits.fingerprint(row)
        return self.render("remove", kind=self.kind, row=row, seen=seen, **consequences)

    def post(self, request: HttpRequest) -> HttpResponse:
        try:
            with self.changing() as points:
                row = self.find(points)
                same = request.POST.get("seen") == edits.fingerprint(row)
                if not (first_use(entry_key(request)) and same):
                    raise Refused(f"“{row['name']}” has changed, so it was not removed.")
                self.remove(points, row)
        except Unfit as refusal:
            messages.warning(request, str(refusal))
        else:
            messages.success(request, f"{row['name']} was removed.")
        return self.back()


class RemoveCatchment(RemoveView):
    kind = "catchment"


class RemovePond(RemoveView):
    kind = "pond"


class RemovePoint(RemoveView):
    kind = "discharge point"

    def find(self, points: list[Row]) -> Row:
        return edits.find_point(points, self.address)

    def remove(self, points: list[Row], row: Row) -> None:
        points.remove(row)

    def consequences(self, row: Row) -> dict[str, Any]:
        return {"has_models": any(row.get(side) for side in edits.SIDES)}

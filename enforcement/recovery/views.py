from casework.cases import menu
from casework.cases.act_view import ActView
from enforcement.recovery import forms
from enforcement.recovery.actions import charging, invoicing, work


class RecordWork(ActView):
    act, form_class, previews = work.record_work, forms.ViolationWorkForm, True
    slug, group = "recovery-work", menu.COSTS
    title = "Record work to charge to the responsible party"
    button, done = "Record the work", "The work and its costs are recorded."


class SendInvoice(ActView):
    act, form_class, previews = invoicing.send_invoice, forms.InvoiceForm, True
    slug, title, group = "recovery-invoice", "Send an invoice for work", menu.COSTS
    button, done = "Sign the invoice", "The invoice is issued."
    about = ("works",)


class ReduceInvoice(ActView):
    act, form_class, previews = invoicing.reduce_invoice, forms.ReductionForm, True
    slug, title, group = "recovery-reduce-invoice", "Reduce an invoice", menu.COSTS
    button, done = "Sign and reduce it", "The invoice is reduced."
    about = ("works",)


class CancelInvoice(ActView):
    act, form_class, previews = invoicing.cancel_invoice, forms.CancelInvoiceForm, True
    slug, title, group = "recovery-cancel-invoice", "Cancel an invoice", menu.CORRECT
    button, done = "Cancel the invoice", "The invoice is canceled. It stays in the file, marked."
    about = ("works",)


class PutOnRoll(ActView):
    act, form_class, previews = charging.put_on_roll, forms.RollForm, True
    slug, title, group = "recovery-roll", "Put unpaid costs on the tax roll", menu.COSTS
    button, done = "Put it on the roll", "The special charges are on the list for the county."
    about = ("works",)


class MoveCharges(ActView):
    act, previews = charging.move_charges, True
    slug, title, group = "recovery-move-charges", "Move charges to new parcels", menu.COSTS
    button, done = "Move them", "The charges are on the new parcel numbers."
    about = ("works",)


class CancelCharges(ActView):
    act, form_class, previews = charging.cancel_charges, forms.CancelChargesForm, True
    slug, title, group = "recovery-cancel-charges", "Cancel special charges", menu.CORRECT
    button, done = "Cancel the charges", "They are canceled, and owed on the invoice again."
    about = ("works",)


class CountyTold(ActView):
    act, form_class = charging.record_county_told, forms.CountyToldForm
    slug, title, group = "recovery-county-told", "Record that the county was told", menu.COSTS
    button, done = "Record it", "The correction is recorded."
    about = ("works",)


# For every kind of case that can have work on it.
ACT_PAGES: list[type[ActView]] = [
    SendInvoice,
    ReduceInvoice,
    PutOnRoll,
    MoveCharges,
    CountyTold,
    CancelInvoice,
    CancelCharges,
]

from typing import Any

from casework.cases import menu
from casework.cases.act_view import ActView
from casework.forms import CaseForm
from permits.construction.models import Permit
from permits.guarantees import forms
from permits.guarantees.actions import correcting, drawing, posting, releasing, requiring
from permits.guarantees.models import Movement


class GuaranteePage(ActView):
    group, previews = menu.GUARANTEE, True


class Require(GuaranteePage):
    act, form_class = requiring.require, forms.RequireForm
    slug, title = "guarantee-amount", "Set the amount of the guarantee"
    button, done = "Sign and send", "The amount is set, and its letter is made."


class SendCopy(GuaranteePage):
    act, form_class, previews = posting.send_copy, forms.CopyForm, False
    slug, title, group = "guarantee-copy", "Send a copy of your guarantee", menu.YOURS
    button, done = "Send it", "Thank you. Staff will look at it and write to you."


class DeclineCopy(GuaranteePage):
    act, form_class = posting.decline_copy, forms.DeclineForm
    slug, title = "guarantee-decline", "Decline a copy of a guarantee"
    button, done = "Send the letter", "The copy is declined."
    about = ("guarantee_copies",)


class Post(GuaranteePage):
    act, form_class = posting.post, forms.PostForm
    slug, title = "guarantee-post", "Accept and record a guarantee"
    button, done = "Record it and send the receipt", "The guarantee is recorded."


class Renew(GuaranteePage):
    act, form_class = posting.renew, forms.RenewForm
    slug, title = "guarantee-renew", "Record a renewal"
    button, done = "Record it and send the letter", "The renewal is recorded."
    about = ("instruments",)


class Replace(GuaranteePage):
    act, form_class = posting.replace, forms.ReplaceForm
    slug, title = "guarantee-replace", "Replace an instrument"
    button, done = "Record it and send the letter", "It is replaced. Give the old one back."


class ReleasePage(GuaranteePage):
    button = "Sign and release"
    done = "It is released. Refund any cash, and return any paper with no balance left."


class ReleaseForStage(ReleasePage):
    act, form_class = releasing.release_for_stage, forms.StageForm
    slug, title = "guarantee-release-stage", "Release for a finished stage"


class ReleaseOnAsBuilts(ReleasePage):
    act, form_class = releasing.release_on_as_builts, forms.AsBuiltsReleaseForm
    slug, title = "guarantee-release-construction", "Release the construction part"


class ReleaseOnHandover(ReleasePage):
    act, form_class = releasing.release_on_handover, forms.HandoverReleaseForm
    slug, title = "guarantee-release-maintenance", "Release the maintenance part"


class ReleaseExcess(ReleasePage):
    act = releasing.release_excess
    slug, title = "guarantee-release-excess", "Release what is no longer required"


class ReleaseAsVoid(ReleasePage):
    act = releasing.release_as_void
    slug, title = "guarantee-release-void", "Release the guarantee of a void permit"


class GiveNotice(GuaranteePage):
    act, form_class = drawing.give_notice, forms.NoticeForm
    slug, title = "guarantee-notice", "Give notice of intent to draw"
    button, done = "Sign and send", "The notice is made."


class WithdrawNotice(GuaranteePage):
    act, form_class = drawing.withdraw_notice, forms.WithdrawNoticeForm
    slug, title = "guarantee-withdraw-notice", "Withdraw a notice of intent to draw"
    button, done = "Sign and send", "The notice is withdrawn."
    about = ("default_notices",)


class Draw(GuaranteePage):
    act, form_class = drawing.draw, forms.DrawForm
    slug, title = "guarantee-draw", "Draw on the guarantee"
    button = "Sign and draw"
    done = "It is drawn. Move any cash, and present the claim on any bond or letter of credit."


class Strike(GuaranteePage):
    act, form_class = correcting.strike, forms.StrikeForm
    slug, title, group = "guarantee-strike", "Strike a guarantee entry", menu.CORRECT
    button, done = "Strike it and send the letter", "The entry is struck. It stays in the file."
    about = ("movements",)


class Amend(GuaranteePage):
    act, form_class, previews = correcting.amend, forms.AmendForm, False
    slug, title, group = "guarantee-amend", "Correct an instrument's details", menu.CORRECT
    button, done = "Correct it", "The details are corrected."

    def make_form(self, data: Any = None, files: Any = None, **kwargs: Any) -> CaseForm:
        """The link beside an instrument opens the form with its details filled in."""
        named = {"instrument": self.request.GET.get("instrument")}
        return super().make_form(data, files, initial=named, **kwargs)


ACT_PAGES: list[type[ActView]] = [
    SendCopy,
    Post,
    DeclineCopy,
    Renew,
    Replace,
    Require,
    ReleaseForStage,
    ReleaseOnAsBuilts,
    ReleaseOnHandover,
    ReleaseExcess,
    ReleaseAsVoid,
    GiveNotice,
    WithdrawNotice,
    Draw,
    Strike,
    Amend,
]

# For each release that can be owed: its page, and why it is owed.
OWED: dict[Movement.Kind, tuple[type[ActView], str]] = {
    Movement.Kind.AS_BUILTS: (ReleaseOnAsBuilts, "the as-built drawings are in"),
    Movement.Kind.HANDOVER: (ReleaseOnHandover, "maintenance has been handed over"),
    Movement.Kind.EXCESS: (ReleaseExcess, "the amount required was lowered"),
    Movement.Kind.VOID: (ReleaseAsVoid, "the permit is void"),
}


def release_owed(permit: Permit, kind: Movement.Kind) -> tuple[type[ActView], str]:
    """Its page and its reason. Only an imported permit can be closed with no drawings on file."""
    page, why = OWED[kind]
    if kind == Movement.Kind.AS_BUILTS and permit.standing_as_builts is None:
        why = "the permit was closed before it was imported"
    return page, why

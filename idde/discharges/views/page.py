from casework.cases.views import CasePage


class DischargePage(CasePage):
    template_name = "cases/page.html"

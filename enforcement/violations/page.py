from casework.cases.views import CasePage


class ViolationPage(CasePage):
    template_name = "violations/violation.html"

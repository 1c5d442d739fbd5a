"""A visitor with no mouse, who reaches every control with Tab and must see where the focus is."""

from tests.browser.visitor import Visitor

MOST_TABS = 400
# Tab stops once in a group of radio buttons, and the arrow keys move within it.
REACHED = """control => {
    const focused = document.activeElement;
    const isRadio = control.type === "radio" && focused.type === "radio";
    return focused === control || (isRadio && focused.name === control.name);
}"""
FOCUS_SHOWS = """() => {
    const { outlineStyle, boxShadow } = getComputedStyle(document.activeElement);
    return outlineStyle !== "none" || boxShadow !== "none";
}"""


class Typist(Visitor):
    def _reach(self, control):
        element = control.element_handle()
        for _ in range(MOST_TABS):
            if element.evaluate(REACHED):
                break
            self.page.keyboard.press("Tab")
        else:
            raise AssertionError(f"Tab never reaches {control} on {self.page.url}")
        if not self.page.evaluate(FOCUS_SHOWS):
            self._fault(f"the focus does not show on {control}")

    def _arrow_until(self, is_chosen, control):
        for _ in range(MOST_TABS):
            if is_chosen():
                return
            self.page.keyboard.press("ArrowDown")
        raise AssertionError(f"The arrow keys never choose {control} on {self.page.url}")

    def _activate(self, control):
        self._reach(control)
        self.page.keyboard.press("Enter")

    def _enter(self, field, answer):
        self._reach(field)
        self.page.keyboard.press("ControlOrMeta+A")
        self.page.keyboard.type(answer)

    def _tick(self, box):
        self._reach(box)
        if box.get_attribute("type") == "radio":
            self.page.keyboard.press("Space")
            self._arrow_until(box.is_checked, box)
        elif not box.is_checked():
            self.page.keyboard.press("Space")

    def _choose(self, field, value):
        self._reach(field)
        self.page.keyboard.press("Home")
        self._arrow_until(lambda: field.input_value() == value, field)

    def give_files(self, label, files):
        self._reach(self.field(label))
        with self.page.expect_file_chooser() as opened:
            self.page.keyboard.press("Space")
        opened.value.set_files(files)

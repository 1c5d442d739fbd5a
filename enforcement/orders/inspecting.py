from permits.construction.inspecting import PermitScope


class HaltablePermitScope(PermitScope):
    @property
    def is_open(self) -> bool:
        return self.case.may_be_inspected

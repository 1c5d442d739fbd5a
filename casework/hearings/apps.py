from django.apps import AppConfig


class HearingsConfig(AppConfig):
    name = "casework.hearings"

    def ready(self) -> None:
        from casework import registry
        from casework.hearings import chores, papers
        from casework.records import contents

        registry.CHORES.append(chores.to_do)
        registry.WAITING.append(chores.waiting)
        contents.IN_EVERY_RECORD.append(papers.record_parts)

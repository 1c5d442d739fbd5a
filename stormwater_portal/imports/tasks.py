from celery import shared_task

from stormwater_portal.imports import jobs


@shared_task
def work(pk: int) -> None:
    jobs.work(pk)

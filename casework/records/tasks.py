from celery import shared_task

from casework.records import jobs


@shared_task
def work(pk: int) -> None:
    jobs.work(pk)

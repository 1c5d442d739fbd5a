from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connections


def at_once(*jobs):
    """Run each job on its own thread and connection. Returns what each returned or raised."""
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            return job()
        except Exception as error:
            return error
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))

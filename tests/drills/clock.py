"""One clock for every process of a drill: a file that says how far it is from the real one."""

import time
from datetime import datetime
from pathlib import Path
from threading import Lock
from zoneinfo import ZoneInfo

import time_machine

CENTRAL = ZoneInfo("America/Chicago")


class Clock:
    def __init__(self, path):
        self.path = Path(path)
        self._lock, self._traveler, self._ahead = Lock(), None, 0.0

    def set(self, when):
        """Like "2027-04-13 09:00", in Central time. It runs on from there."""
        moment = datetime.fromisoformat(when).replace(tzinfo=CENTRAL)
        draft = self.path.with_suffix(".new")
        draft.write_text(str(moment.timestamp() - time.time() + self._ahead))
        draft.replace(self.path)

    def now(self):
        ahead = float(self.path.read_text())
        return datetime.fromtimestamp(time.time() - self._ahead + ahead, CENTRAL)

    def follow(self, **signal):
        """Move this process to the time that was last set."""
        with self._lock:
            if not self._traveler:
                self._traveler = time_machine.travel(time.time()).start()
                time.time()  # It stands still until it is first read.
            ahead = float(self.path.read_text())
            self._traveler.shift(ahead - self._ahead)
            self._ahead = ahead

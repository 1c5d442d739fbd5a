"""A real SMTP server that can be stopped, and that can hang at the worst moments."""

import asyncio

from aiosmtpd.controller import Controller

from tests import servers


class MailServer(servers.Mailbox):
    def __init__(self):
        self.port = servers.free_port()
        super().__init__(self.port)
        self.controller = None
        # For each of the next messages, whether to keep it before falling silent.
        self.hang_after_keeping = []
        self.hung_on = []

    def start(self):
        self.controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=60
        )
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
            self.controller = None

    async def handle_DATA(self, server, session, envelope):
        answer = await super().handle_DATA(server, session, envelope)
        if self.hang_after_keeping:
            keep = self.hang_after_keeping.pop(0)
            message = self.messages[-1] if keep else self.messages.pop()
            self.hung_on.append(message["Message-ID"])
            await asyncio.Event().wait()
        return answer

"""The site's host with no browser around it. This also runs under Pyodide, so it imports no test tools."""

import json

from demine.processes.outcome import outcome_of
from demine.site.host import SiteHost


class RefusedError(Exception):
    pass


class Visit:
    """Stands in for the browser and its workers. A job runs at once, unless `holds_jobs` is set."""

    def __init__(self, folder):
        self.answers, self.replies, self.screens, self.hung_up = {}, {}, [], []
        self.jobs, self.cancelled, self.holds_jobs, self.fault = {}, [], False, ""
        self._games, self._count = {}, 0
        self.host = SiteHost(str(folder), self, self)

    def answer(self, call, text):
        self.answers[call] = json.loads(text)

    def answer_bytes(self, call, data):
        self.answers[call] = data

    def refuse(self, call, message, code=None):
        self.answers[call] = RefusedError(message, code)

    def send(self, line, text):
        self.replies[line].append(reply := json.loads(text))
        self._games[line] = reply.get("game", self._games.get(line))

    def hang_up(self, line):
        self.hung_up.append(line)

    def remember(self, screen):
        self.screens.append(json.loads(screen))

    def storage_fault(self):
        return self.fault

    def start(self, job, work, request):
        self.jobs[job] = request

    def cancel(self, job):
        self.cancelled.append(job)
        self.jobs.pop(job, None)

    def settle(self):
        while True:
            if self.jobs and not self.holds_jobs:
                job = min(self.jobs)
                self.host.finish_job(job, memoryview(outcome_of(self.jobs.pop(job))))
            if self.host.turn() != 0 and (self.holds_jobs or not self.jobs):
                return

    def until(self, condition):
        """For what waits on a timer."""
        while not condition():
            self.settle()

    def post(self, method, /, data=None, **arguments):
        """Gives the call's id."""
        self._count += 1
        self.host.call(
            call := f"call {self._count}", method, json.dumps(arguments), data and memoryview(data)
        )
        self.settle()
        return call

    def call(self, method, /, **arguments):
        call = self.post(method, **arguments)
        self.until(lambda: call in self.answers)
        if isinstance(answer := self.answers.pop(call), RefusedError):
            raise answer
        return answer

    def join(self, line="classic", **address):
        """Gives the greeting. The room is that of the line's name, unless the address has one."""
        self.replies[line] = []
        self.host.join(line, json.dumps({"client": line, "room": line} | address))
        self.until(lambda: self.replies[line])
        return self.replies[line][0]

    def tell(self, kind, /, line="classic", **fields):
        """Gives the message's number."""
        self._count += 1
        game = {"game": self._games[line]} if self._games[line] else {}
        self.host.receive(line, json.dumps({"type": kind, "seq": self._count, **game, **fields}))
        self.settle()
        return self._count

    def reply_to(self, seq, line="classic"):
        return next((reply for reply in reversed(self.replies[line]) if reply.get("ack") == seq), None)

    def ask(self, kind, /, line="classic", **fields):
        seq = self.tell(kind, line, **fields)
        self.until(lambda: self.reply_to(seq, line))
        if (reply := self.reply_to(seq, line))["type"] == "error":
            raise RefusedError(reply["message"])
        return reply

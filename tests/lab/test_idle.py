"""Bots' processes between two jobs."""

from demine.lab import idle


class Process:
    is_running = True

    def close(self):
        self.is_running = False


def test_only_the_latest_bots_of_a_contest_keep_their_processes():
    processes = [Process() for _ in range(30)]
    for bot, process in enumerate(processes):
        idle.keep(bot, process)
    assert [bot for bot, process in enumerate(processes) if process.is_running] == [26, 27, 28, 29]
    assert idle.take(26, Process) is processes[26]
    idle.dismiss_idle()

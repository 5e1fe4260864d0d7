"""When the model starts to learn again. A worker that never answers stands for a slow one."""

import pytest

from app.operations.worker import Finished
from app.window.features import predicting
from models.progress import Progress
from tests.driver import wait_until


class SlowWorker:
    def __init__(self, deliver):
        self.deliver, self.latest_job = deliver, 0

    def submit(self, *_):
        self.latest_job += 1

    def report(self, result):
        self.deliver(self.latest_job, result)

    def close(self):
        pass


@pytest.fixture
def steady(start, sample_book, monkeypatch):
    """A user whose every correction so far has cut a job short."""
    monkeypatch.setattr(predicting, "Worker", SlowWorker)
    monkeypatch.setattr(predicting, "_PAUSE_IN_BOOK", 1)
    user = start(models=True).open(sample_book, settle=False)
    worker = user.window.feature(predicting.Predicting).worker
    worker.report(Finished())
    user.settle()
    for job in range(2, 7):
        user.press("Right", "L")
        wait_until(lambda job=job: worker.latest_job == job)
    return user, worker


@pytest.mark.parametrize("release", [Finished(), Progress("Encoding", 1, 9, is_resumable=True)])
def test_steady_corrections_let_a_job_run_until_nothing_is_lost(steady, qtbot, release):
    user, worker = steady
    worker.report(Progress("Learning", 1, 9))
    user.press("Right", "L")
    qtbot.wait(50)
    assert worker.latest_job == 6
    worker.report(release)
    wait_until(lambda: worker.latest_job == 7)

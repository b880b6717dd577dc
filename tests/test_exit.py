"""A kernel that is shut down or restarted in the middle of a widget's work."""

import subprocess
import sys

import pytest

PROGRAM = """
import atexit, threading
from concurrent.futures import ThreadPoolExecutor
from taulinor.widgets.core.tasks import Task, TaskQueue

def work():
    threading.main_thread().join()
    yield ThreadPoolExecutor().submit(int)

queue = TaskQueue(int, int, on_error=print)
task = queue.add(Task("Playing", work))
atexit.register(lambda: print(queue.wait(), task.state))
"""


@pytest.mark.slow
def test_work_that_the_exit_cuts_short_is_no_error():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("None stopped\n", "")

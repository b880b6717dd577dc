"""A kernel that is shut down or restarted in the middle of a widget's work."""

import subprocess
import sys

import pytest

PROGRAM = """
import atexit, threading
from concurrent.futures import ThreadPoolExecutor
from taulinor.design.tasks import Listener, Task, TaskQueue

def work():
    threading.main_thread().join()
    yield ThreadPoolExecutor().submit(int)

queue = TaskQueue(Listener(int, int, print))
task = queue.add(Task("Playing", work))
atexit.register(lambda: print(queue.wait(), task.state))
"""


@pytest.mark.slow
def test_work_that_the_exit_cuts_short_is_no_error():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("None stopped\n", "")


# As in a kernel, whose own exit handler closes the sockets that drawing needs.
DRAWING = """
import atexit, threading, time
closed, drawing = threading.Event(), threading.Event()

@atexit.register
def close_sockets():
    closed.set()
    print([queue.wait() for queue in queues], [task.state for task in tasks])

from taulinor.design.tasks import Listener, Task, TaskQueue

def draw():
    drawing.set()
    time.sleep(0.05)
    if closed.is_set():
        print("drew too late")

def telling():
    while not closed.wait(0.01):
        queues[0].tell()
    yield queues[0].tell()

def yielding():
    yield closed.wait()

def ending():
    closed.wait()
    return []

def keeping():  # as a simulation does with the games that it has finished
    closed.wait()
    try:
        yield queues[3].tell()
    finally:
        queues[3].announce()

def failing():
    closed.wait()
    raise OSError

works = telling, yielding, ending, keeping, failing
queues = [TaskQueue(Listener(draw, draw, print)) for _ in works]
tasks = [queue.add(Task("", work, draw)) for queue, work in zip(queues, works)]
time.sleep(0.2)
drawing.clear()
drawing.wait()
"""


@pytest.mark.slow
def test_no_work_draws_once_the_kernel_has_closed_its_sockets():
    done = subprocess.run([sys.executable, "-c", DRAWING], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (f"{[None] * 5} {['stopped'] * 5}\n", "")

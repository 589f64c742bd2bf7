import subprocess
import sys
import threading

import pytest

from assistant.runtime.clock import Clock, Interrupted
from assistant.runtime.worker import Worker


def test_a_job_gives_its_result_or_raises_its_error():
    worker = Worker(Clock(threading.Event()))
    assert worker.run(lambda _: threading.current_thread()) is not threading.current_thread()
    with pytest.raises(ZeroDivisionError):
        worker.run(lambda _: 1 / 0)


def test_a_stop_ends_the_wait_and_cancels_the_job():
    clock, was_cancelled = Clock(threading.Event()), threading.Event()

    def work(cancel):
        clock.stop.set()
        if cancel.wait(30):
            was_cancelled.set()

    with pytest.raises(Interrupted):
        Worker(clock).run(work)
    assert was_cancelled.wait(30)


def test_a_job_that_is_left_inside_opencv_neither_holds_up_the_exit_nor_spoils_it():
    script = """if True:
        import threading, cv2, numpy
        from assistant.runtime.clock import Clock
        from assistant.runtime.worker import Worker, exit_now_if_jobs_remain

        def work(cancel):
            while True:
                cv2.blur(numpy.zeros((99, 99)), (9, 9))

        with Worker(Clock(threading.Event())).start(work):
            print("said", end="")
        exit_now_if_jobs_remain(5)
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (5, b"said", b"")

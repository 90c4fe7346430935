import _thread
import time

from hookgen_runtime._launch.threads import start_thread


def test_a_thread_that_is_slow_to_begin_is_waited_for(monkeypatch):
    begun, start = [], _thread.start_new_thread

    def begin_late(function):
        time.sleep(0.1)
        begun.append(True)
        function()

    monkeypatch.setattr(_thread, "start_new_thread", lambda run, _: start(begin_late, (run,)))
    start_thread(lambda: None)
    assert begun

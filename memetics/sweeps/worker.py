"""A local worker: reads runs from its input and writes their outcomes, until its input closes.

It is a program of its own, so a user's script is never imported again and needs no `__main__` guard. Its
input closes however the sweep ends, so it is never left behind.
"""

import gc
import os
import pickle
import signal
import threading
from queue import SimpleQueue
from typing import Any, BinaryIO


def send(pipe: Any, message: Any) -> None:
    """Write one message to the other end."""
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _listen(pipe: BinaryIO, jobs: SimpleQueue[Any]) -> None:
    try:
        while True:
            jobs.put(pickle.load(pipe))
    finally:
        os._exit(0)  # at once, also in the middle of a long run


def _main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipes move out of the way, so that nothing that prints or reads can disturb them.
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)

    gc.disable()  # importing makes many objects and little garbage
    from memetics.core.kernel_cache import compile_quietly
    from memetics.sweeps.outcomes import attempt_packed

    gc.freeze()
    gc.enable()
    compile_quietly()
    jobs: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(questions, jobs), daemon=True).start()
    try:
        send(answers, "ready")
        while True:
            send(answers, attempt_packed(jobs.get()))
    except OSError:
        os._exit(0)


if __name__ == "__main__":
    _main()

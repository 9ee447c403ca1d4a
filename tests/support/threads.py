"""A browser test may have left an event loop running on the main thread, and a thread can run only one."""

from concurrent.futures import ThreadPoolExecutor


def on_own_thread(run, coroutine):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run, coroutine).result()

"""Running the app in a real terminal."""

import gc
import os
import signal
import sys

from skatelake.ui.app import SkateLakeApp


def launch(app: SkateLakeApp) -> None:
    # Threads take turns at Python this often: at the usual 5 ms, keys would wait behind the engine.
    sys.setswitchinterval(0.0005)
    # A full garbage collection walks all of Textual and numba, for frames. Make those rare and the others short.
    gc.set_threshold(20_000, 1, 1000)
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: app.call_later(app.exit))
    try:
        app.run()
    finally:
        app.keepsake.keep(app.watch_screen.driver.frame.furthest)
    sys.stdout.flush()
    # A thread may be deep in numba's compiler or the solver, and cannot be asked to stop.
    os._exit(app.return_code or 0)

"""`python -m benchmarks [engine] [app] [growth]` prints Markdown tables."""

import importlib
import os
import sys
import tempfile

with tempfile.TemporaryDirectory() as folder:
    os.environ["SKATELAKE_HOME"] = folder
    for name in sys.argv[1:] or ("engine", "app", "growth"):
        importlib.import_module(f"benchmarks.{name}").main()

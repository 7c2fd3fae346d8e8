"""Settings, the learning loop, runs, rewind, the exact solver, studies and the coach."""

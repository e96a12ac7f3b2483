"""Benchmarks, and the simulated players and room that they share with the tests."""

import os
from pathlib import Path

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("MAESTRO_VOSK_MODEL", str(Path(__file__).parent.parent / ".cache/vosk-test-model"))

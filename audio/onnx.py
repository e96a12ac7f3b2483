"""Opens neural models in onnxruntime."""

from pathlib import Path
from typing import Any


def session(model: Path, threads: int = 1) -> Any:
    """One thread leaves the other cores to listening. Its errors share no base narrower than Exception."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_cpu_mem_arena = False  # it would hold 200 MB for good
    options.log_severity_level = 4
    options.add_session_config_entry("session.force_spinning_stop", "1")  # or idle threads spin between runs
    return onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])

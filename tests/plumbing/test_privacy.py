import os
import subprocess
import sys

import pytest

from plumbing.privacy import OPT_OUTS


@pytest.mark.parametrize("package", ["assistant", "audio", "hardware"])
def test_onnxruntime_keeps_no_device_id_once_a_package_is_imported(package, tmp_path):
    inherited = {key: value for key, value in os.environ.items() if key not in OPT_OUTS and "XDG" not in key}
    program = f"import {package}, onnxruntime"
    subprocess.run([sys.executable, "-c", program], env=inherited | {"HOME": str(tmp_path)}, check=True)
    assert list(tmp_path.rglob("*")) == []

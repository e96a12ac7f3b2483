"""Tells every library not to report home. Each package imports this: libraries look only as they load."""

import os

OPT_OUTS = {
    "ORT_DISABLE_TELEMETRY": "1",  # onnxruntime would keep a device id and events for Microsoft
    "HF_HUB_DISABLE_TELEMETRY": "1",  # huggingface_hub, which tokenizers brings
    "DO_NOT_TRACK": "1",
}

os.environ.update(OPT_OUTS)

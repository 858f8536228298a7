"""Imports ONNX Runtime with its telemetry off, in whichever process first needs it."""

import os
from functools import cache
from types import ModuleType


@cache
def private_onnxruntime() -> ModuleType:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # for a host that imported it before us
    module: ModuleType = onnxruntime
    return module

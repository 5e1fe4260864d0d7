"""The `thorough` recipe: a small head on the cached vectors of a pretrained encoder.

Only `location` may be imported without the `neural` extra, or in the window's process.
"""

import os

# ONNX Runtime reports its use to its maker unless this is set before it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

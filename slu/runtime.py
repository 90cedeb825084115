"""Runs a trained network in ONNX Runtime."""

import numpy as np
import onnxruntime

from slu.errors import InputError

_EXTERNAL_DATA = (b"\x08location", b"\x00location")
"""The key, after the last byte of its length, by which a network takes its weights from any other file."""


class Graph:
    def __init__(self, source: bytes) -> None:
        if any(key in source for key in _EXTERNAL_DATA):
            raise InputError("a network of the model refers to another file, which no model of ours does")
        self.source = source
        options = onnxruntime.SessionOptions()
        # A turn is too small to share out: more threads only add waiting.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # It would plan and keep a layout for each shape of turn.
        options.log_severity_level = 4  # Its errors are raised as well.
        options.add_session_config_entry("session.load_model_format", "ONNX")
        self._session = onnxruntime.InferenceSession(source, options, providers=["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._outputs = [each.name for each in self._session.get_outputs()]

    def __call__(self, *inputs: np.ndarray) -> list[np.ndarray]:
        """The network's outputs for one turn."""
        batch = {name: array[None] for name, array in zip(self._inputs, inputs, strict=True)}
        return [output[0] for output in self._session.run(self._outputs, batch)]

"""Whisper's encoder as a graph from samples to frames, for turns of any length up to 30 s."""

import io
import warnings

import torch
from torch import Tensor, nn
from torch.nn import functional

from slu.confidence.pretrained import load_pretrained
from slu.errors import InputError
from slu.features.audio import RATE
from slu.runtime import Graph


def export_whisper(name: str) -> Graph:
    source = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The older exporter warns of its age.
        torch.onnx.export(
            WhisperFrames(name).eval(),
            (torch.zeros(1, RATE),),
            source,  # type: ignore[arg-type]
            input_names=["samples"],
            output_names=["frames"],
            dynamic_axes={"samples": {1: "samples"}, "frames": {1: "frames"}},
            opset_version=17,
            dynamo=False,
        )
    return Graph(source.getvalue())


class WhisperFrames(nn.Module):
    """Unlike Whisper itself, it does not pad a turn to 30 s, which would cost ten times as much."""

    def __init__(self, name: str) -> None:
        super().__init__()
        if load_pretrained("AutoConfig", name).model_type != "whisper":
            raise InputError("`speech_encoder` must be a Whisper model, such as openai/whisper-tiny")
        self.encoder = load_pretrained("AutoModel", name).encoder.float()
        features = load_pretrained("AutoFeatureExtractor", name)
        # At half Whisper's rate, a window half as long gives the lower half of the same spectrum.
        step = features.sampling_rate // RATE
        self.window, self.hop = features.n_fft // step, features.hop_length // step
        waves = torch.fft.rfft(torch.diag(step * torch.hann_window(self.window))).T
        self.waves = nn.Buffer(torch.cat([waves.real, waves.imag])[:, None])
        self.mel = nn.Buffer(torch.tensor(features.mel_filters[: len(waves)].T).float())

    def forward(self, samples: Tensor) -> Tensor:
        padded = functional.pad(samples[:, None], (self.window // 2, self.window // 2))
        real, imaginary = functional.conv1d(padded, self.waves, stride=self.hop).chunk(2, 1)
        bels = (self.mel @ (real**2 + imaginary**2)).clamp(min=1e-10).log10()
        hidden = (torch.maximum(bels, bels.max() - 8) + 4) / 4
        for convolution in (self.encoder.conv1, self.encoder.conv2):
            hidden = functional.gelu(convolution(hidden))
        hidden = hidden.transpose(1, 2)
        hidden = hidden + self.encoder.embed_positions.weight[: hidden.shape[1]]
        for layer in self.encoder.layers:
            output = layer(hidden, None)
            hidden = output[0] if isinstance(output, tuple) else output
        return self.encoder.layer_norm(hidden)

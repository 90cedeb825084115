"""Word vectors from each kind of source, their combinations, and a pretrained speech encoder."""

import numpy as np
import pytest
import torch

from slu.confidence.embeddings import SIZE, learn_vectors
from slu.confidence.embeddings.sources import read_source
from slu.errors import InputError
from slu.features.embeddings import WordVectors
from slu.settings import Settings

TABLE = {"Lyon": [1.0, 0.5], "dijon": [0.75, 0.5], "été": [-1.0, -2.0]}
LINES = "".join(f"{word} {a} {b}\n" for word, (a, b) in TABLE.items())
BINARY = b"3 2\n" + b"".join(
    word.encode() + b" " + np.array(vector, "<f4").tobytes() + b"\n" for word, vector in TABLE.items()
)
TRANSCRIPTS = [(call, ("à", city)) for call in range(3) for city in ("lyon", "dijon")] + [
    (0, ("dupont",))
] * 5


def read(source):
    return {word: vector.tolist() for word, vector in read_source(str(source), ["lyons"])}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("glove.txt", LINES.encode()),
        ("word2vec.vec", f"3 2\n{LINES}".encode()),
        ("windows.txt", f"3 2\n{LINES}\n".replace("\n", " \r\n").encode("utf-8-sig")),
        ("word2vec.bin", BINARY),
    ],
)
def test_files(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read(tmp_path / name) == TABLE


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"a 1 2\nb 1\n", "line 2: expected a word and 2 numbers"),
        ("a.txt", b"a 1 2\n7 1\n", "line 2: expected a word and 2 numbers"),
        ("a.txt", b"a 1 nan\n", "line 1"),
        ("a.txt", b"a,1,2\n", "line 1"),
        ("a.bin", BINARY[:-5], "not a whole binary file"),
        ("a.bin", LINES.encode(), "not a whole binary file"),
    ],
)
def test_damaged_files(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        read(tmp_path / name)


def test_a_spacy_pipeline(tmp_path):
    pipeline = pytest.importorskip("spacy").blank("xx")
    for word, vector in TABLE.items():
        pipeline.vocab.set_vector(word, np.array(vector))
    pipeline.to_disk(tmp_path)
    assert read(f"spacy:{tmp_path}") == TABLE


def test_a_transformer(tmp_path):
    transformers = pytest.importorskip("transformers")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "lyon", "##s"]
    transformers.BertTokenizer({piece: at for at, piece in enumerate(pieces)}).save_pretrained(tmp_path)
    sizes = {"hidden_size": 4, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 4}
    (bert := transformers.BertModel(transformers.BertConfig(vocab_size=7, **sizes))).save_pretrained(tmp_path)
    table = bert.get_input_embeddings().weight
    assert read(f"transformer:{tmp_path}") == {"lyons": table[5:].mean(0).tolist(), "lyon": table[5].tolist()}


@pytest.mark.parametrize("combination", ["concatenation", "pca", "autoencoder"])
def test_combinations_keep_neighbours_together_and_rare_words_out(tmp_path, combination):
    (path := tmp_path / "glove.txt").write_text(LINES)
    settings = Settings(embeddings=["domain", str(path)], combination=combination)
    vectors = WordVectors.from_files(learn_vectors(TRANSCRIPTS, settings).files())
    lyon, dijon, summer, name = vectors(["lyon", "dijon", "été", "dupont"])
    assert np.linalg.norm(lyon - dijon) < np.linalg.norm(lyon - summer) / 2
    assert not name.any()
    assert (len(lyon) == SIZE) == (combination != "concatenation")


def test_whisper_frames_are_whispers_own(tmp_path):
    transformers = pytest.importorskip("transformers")
    from scipy.signal import resample

    from slu.confidence.acoustic.whisper import export_whisper

    torch.manual_seed(0)
    sizes = {"d_model": 8, "encoder_layers": 1, "decoder_layers": 0, "encoder_attention_heads": 2}
    config = transformers.WhisperConfig(**sizes, encoder_ffn_dim=8, max_source_positions=100, init_std=0.2)
    (whisper := transformers.WhisperModel(config).eval()).save_pretrained(tmp_path)
    (features := transformers.WhisperFeatureExtractor(chunk_length=2)).save_pretrained(tmp_path)
    time = np.arange(15_999) / 8_000
    samples = (np.sin(2 * np.pi * (300 + 600 * time) * time) * np.hanning(len(time))).astype(np.float32)

    graph = export_whisper(str(tmp_path))
    doubled = features(resample(samples, 2 * len(samples)), sampling_rate=16_000, return_tensors="pt")
    expected = whisper.encoder(doubled.input_features).last_hidden_state[0].detach().numpy()
    np.testing.assert_allclose(graph(samples)[0], expected, atol=0.05)
    assert graph(samples[:4_000])[0].shape == (26, 8)

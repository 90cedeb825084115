"""`slu lm`, and real KenLM and PocketSphinx on what it writes."""

import gzip
import json
import math
import random
from dataclasses import replace

import pocketsphinx
import pytest
from conftest import SAMPLE
from test_cli import slu

from slu.adapt.language_models import Method, Reading, Recipe, build_model, inputs, notes, write_model
from slu.adapt.language_models.arpa_files import read_model
from slu.adapt.language_models.spelling import Speller
from slu.asr import read_asr
from slu.corpora import read_corpus, write_corpus
from slu.errors import InputError
from slu.ngram import END, START, UNKNOWN, arpa_lines
from slu.turn import Corpus, Turn

ENGLISH = Recipe("en")


def turn_file(path, *turns):
    path.write_text("".join(json.dumps(turn) + "\n" for turn in turns))
    return path


def text_file(path, *lines):
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def scored(*pairs):
    return {"words": [{"word": word, "confidence": confidence} for word, confidence in pairs]}


@pytest.fixture(scope="module")
def dev_sentences():
    return [Speller("fr").sentence(turn.reference) for turn in read_corpus(SAMPLE / "dev.jsonl").turns]


@pytest.fixture(scope="module")
def recognitions(tmp_path_factory):
    """Real Whisper output, without its references."""
    path = tmp_path_factory.mktemp("calls") / "calls.jsonl"
    turns = read_corpus(SAMPLE / "train.jsonl").turns
    write_corpus(Corpus([Turn(asr=turn.asr, dialogue=turn.dialogue) for turn in turns if turn.asr]), path)
    return path


@pytest.fixture(scope="module")
def arpa(recognitions):
    path = recognitions.with_name("hotel.arpa")
    done = slu("lm", recognitions, SAMPLE.parent / "nlu.yml", "--output", path)
    assert (done.returncode, done.stdout) == (0, "")
    assert "language for fr" in done.stderr and "weights" in done.stderr
    return path


def test_the_files_probabilities_sum_to_one(arpa, dev_sentences):
    model = read_model(arpa)
    assert model.order == 3
    for history in [[START], *(sentence[:2] for sentence in dev_sentences[:20])]:
        total = sum(math.exp(model.log_probability(word, history)) for word in model.vocabulary)
        assert total == pytest.approx(1, abs=1e-4)


def test_kenlm_gives_our_scores(arpa, dev_sentences):
    theirs = pytest.importorskip("kenlm").Model(str(arpa))
    scores = [score for words in dev_sentences for score, _, _ in theirs.full_scores(" ".join(words))]
    assert scores == pytest.approx(read_model(arpa).log_probabilities(dev_sentences) / math.log(10), abs=1e-4)


def test_kenlm_loads_a_model_pruned_down_to_words(tmp_path):
    model = build_model([text_file(tmp_path / "a.txt", "a b", "b a")], Recipe("en", min_count=2))
    write_model(model, path := tmp_path / "a.arpa")
    assert model.order == read_model(path).order == 1
    score = pytest.importorskip("kenlm").Model(str(path)).score("a a")
    assert score == pytest.approx(model.log_probabilities([["a", "a"]]).sum() / math.log(10), abs=1e-4)


def test_pocketsphinx_gives_our_scores(arpa, dev_sentences):
    ours, logs = read_model(arpa), pocketsphinx.LogMath()
    theirs = pocketsphinx.NGramModel(pocketsphinx.Config(lw=1, wip=1), logs, str(arpa))
    for sentence in dev_sentences:
        words = [START, *(word if word in ours.ids else UNKNOWN for word in sentence), END]
        for at in range(1, len(words)):
            score = logs.log_to_ln(theirs.prob(words[at::-1][:3]))
            assert score == pytest.approx(ours.log_probability(words[at], words[:at]), abs=0.01)


def test_the_default_beats_the_bare_best_path(recognitions, dev_sentences):
    default = build_model([recognitions], Recipe("fr"))
    bare = build_model([recognitions], Recipe("fr", reading=Reading(Method.BEST)))
    assert default.perplexity(dev_sentences) < bare.perplexity(dev_sentences)


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("en", "I'd like 2 rooms, OK? Don’t.", "i'd like two rooms ok don't"),
        ("en", "$20 for twenty-one at 3:00", "twenty dollars for twenty one at three o'clock"),
        ("en", "[noise] <s> the center ++UM++ we 're new_york(2) </s>", "the center we're new_york"),
        ("en", "to <UNK> or [unk] 2 <unk>", "to <unk> or <unk> two <unk>"),
        ("en", "he said 'yes'", "he said yes"),
        ("fr", "L'Hôtel aujourd'hui, jusqu'à 1 nuit", "l' hôtel aujourd'hui jusqu' à une nuit"),
        ("fr", "l 'ho\u0302tel qu 'il aujourd 'hui d' accord", "l' hôtel qu' il aujourd'hui d' accord"),
        ("fr", "100 € , ma sœur", "cent euros ma sœur"),
        ("de", "Die Straße 2", "die straße zwei"),
        ("zh", "我要订房", "我 要 订 房"),
    ],
)
def test_words_are_spelled_as_in_a_lexicon(language, text, words):
    assert Speller(language).sentence(text) == words.split()


ASR = scored(("À", 0.9), ("l", 0.8), ("'est", 0.3), (",", 0.1)) | {
    "network": [{"arcs": {"À": 0.5, "à": 0.4}}, {"arcs": {"l'est": 0.3, "brest": 0.6, "": 0.1}}]
}


@pytest.mark.parametrize(
    ("method", "confidences", "network"),
    [
        ("1-best", None, ()),
        ("filtered", [1, 0, 0], ()),
        ("weighted", [0.9, 0.3, 0.3], ()),
        ("network", None, [{"à": 0.9}, {"l'": 0.3}, {"est": 0.3, "brest": 0.6}]),
        ("filtered-network", None, [{"à": 0.9}, {UNKNOWN: 0.3}, {UNKNOWN: 0.3, "brest": 0.6}]),
    ],
)
def test_each_method_reads_a_recognition_its_own_way(method, confidences, network):
    reading, turn = Reading(Method(method)), Turn(asr=read_asr(ASR))
    assert reading.read(turn, Speller("fr")) == (["à", "l'", "est"], confidences, network)
    assert reading.read(replace(turn, reference="à Brest"), Speller("fr")) == (["à", "brest"], None, ())


def test_a_turns_own_confidence_stands_in_for_its_words():
    said = Reading(Method.NETWORK).read(Turn(asr=read_asr({"text": "a b", "confidence": 0.6})), Speller("en"))
    assert said.confidences == [0.6, 0.6]


def test_a_callers_name_stays_out(tmp_path):
    label = {"concept": "surname", "value": "Okafor"}
    calls = turn_file(
        tmp_path / "calls.jsonl",
        *({"dialogue": "a", "asr": "my name is Zbigniew Wrona"} for _ in range(3)),
        {
            "dialogue": "b",
            "asr": {"nbest": [{"text": "Quill"}, {"text": "Kwill"}]},
            "context": ["utter_ask_name"],
        },
        {"dialogue": "c", "reference": "under Okafor please", "concepts": [label]},
        {"dialogue": "d", "asr": "my name is not clear"},
        *({"asr": "not clear"} for _ in range(2)),
    )
    names = {"zbigniew", "wrona", "quill", "kwill", "okafor"}
    recipe = Recipe("en", reading=Reading(Method.NETWORK))
    kept = set(build_model([calls], recipe).vocabulary)
    assert not kept & names and kept >= {"under", "please", "not", "clear"}
    assert set(build_model([calls], replace(recipe, keep_names=True)).vocabulary) >= names


def test_weights_follow_the_dev_set_and_an_arpa_source_sets_the_case(tmp_path):
    general = build_model([text_file(tmp_path / "news.txt", "the bank fell", "the pound rose")], ENGLISH)
    shouted = replace(
        general, vocabulary=[word if "<" in word else word.upper() for word in general.vocabulary]
    )
    write_model(shouted, tmp_path / "news.arpa.gz")
    assert gzip.decompress((tmp_path / "news.arpa.gz").read_bytes()).startswith(b"\\data\\")
    data = [tmp_path / "news.arpa.gz", text_file(tmp_path / "calls.txt", "the room please", "a room")]
    for likelier, rarer in (("ROOM", "BANK"), ("BANK", "ROOM")):
        model = build_model(data, ENGLISH, text_file(tmp_path / "dev.txt", *[f"the {likelier}"] * 20))
        assert "the" not in model.vocabulary
        assert model.log_probability(likelier, ["THE"]) > model.log_probability(rarer, ["THE"])


def test_turns_held_out_for_the_weights_are_learned_too(tmp_path):
    words = [a + b + c for a in "abcdefg" for b in "abcdefg" for c in "abcdefg"]
    data = [text_file(tmp_path / "a.txt", *words), text_file(tmp_path / "b.txt", "other")]
    assert set(build_model(data, ENGLISH).vocabulary) == {*words, "other", START, END, UNKNOWN}


def test_lookup_tables_give_their_words(tmp_path):
    nlu = text_file(tmp_path / "nlu.yml", "nlu:", "- lookup: city", "  examples: |", "    - New York")
    assert ("new", "york") in build_model([nlu], ENGLISH)


def test_other_processes_give_the_same_model_and_name_a_bad_line(tmp_path, monkeypatch):
    draw = random.Random(0)
    turns = [{"asr": scored(*((draw.choice("abcdef"), draw.random()) for _ in range(4)))} for _ in range(300)]
    calls = turn_file(tmp_path / "calls.jsonl", *turns)
    alone = list(arpa_lines(build_model([calls], ENGLISH)))
    monkeypatch.setattr(inputs, "_BATCH_CHARACTERS", 2000)
    monkeypatch.setattr(notes, "_BATCHES_ALONE", 2)
    monkeypatch.setattr("slu.ngram.counts._BLOCK", 500)
    assert list(arpa_lines(build_model([calls], ENGLISH))) == alone
    with pytest.raises(InputError, match="line 301: a turn needs"):
        build_model([turn_file(calls, *turns, {})], ENGLISH)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", b"", "no word"),
        ("a.jsonl", b'{"asr": "?"}', "no word"),
        ("a.jsonl", b'{"asr": {"words": [{"word": "a", "confidence": 0}]}}', "no word is left"),
        ("a.txt", b"caf\xe9", "line 1: this is not UTF-8"),
        ("a.arpa", b"words", "a.arpa: an ARPA file has"),
        ("a.arpa.gz", b"words", "not a whole archive"),
        ("a.lm.bin", b"Trie", "give its ARPA form"),
    ],
)
def test_bad_input_is_refused(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        build_model([tmp_path / name], ENGLISH)


def test_an_input_is_never_overwritten(arpa):
    before = arpa.read_bytes()
    done = slu("lm", arpa, SAMPLE / "dev.jsonl", "--output", arpa)
    assert done.returncode == 2 and "is an input" in done.stderr
    assert arpa.read_bytes() == before

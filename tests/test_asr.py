"""The object form: its best path, n-best alignment, writing and refusals."""

import json
import math

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from slu.asr import compact_asr, place_words, read_asr, write_asr
from slu.asr.limits import MAX_WORDS
from slu.errors import InputError
from slu.turn import Bin, Recognition, Word


def nbest(*entries):
    return {"nbest": [{"text": text, "score": math.log(share)} for text, share in entries]}


def arcs(recognition):
    return [{word: round(mass, 6) for word, mass in each.arcs.items()} for each in recognition.network]


def test_a_string_has_no_confidence():
    assert read_asr(" à  Lyon. ") == Recognition("à  Lyon.", (Word("à"), Word("Lyon.")))


@pytest.mark.parametrize("reply", ["", " ", {}, [], {"text": None}, {"words": []}, {"nbest": [{"text": ""}]}])
def test_silence_is_a_turn(reply):
    heard = read_asr(reply)
    assert (heard.text, heard.words) == ("", ())


def test_the_utterance_confidence_stays_apart_from_the_words():
    assert read_asr({"text": "oui", "confidence": "0.75"}) == Recognition(
        "oui", (Word("oui"),), confidence=0.75
    )


def test_keys_of_the_senders_own_do_not_change_the_reading():
    reply = {"text": "oui", "words": [{"word": "oui", "confidence": 0.5, "start": 1, "end": 2}]}
    assert read_asr(reply | {"audio_url": "a.wav", "parameters": {}}) == read_asr(reply)


def test_a_network_alone_gives_its_best_arcs():
    network = [{"arcs": {"": 0.8, "euh": 0.2}}, {"start": 1, "end": 2, "arcs": {"lion": 1, "lyon": 3}}]
    heard = read_asr({"network": network})
    assert heard.words == (Word("lyon", 0.75, 1, 2),)
    assert arcs(heard)[1] == {"lion": 0.25, "lyon": 0.75}


def test_the_best_path_takes_posteriors_from_its_own_bins():
    network = [
        {"start": 0, "end": 1, "arcs": {"": 0.9, "à": 0.1}},
        {"start": 1, "end": 2, "arcs": {"à": 0.7, "a": 0.3}},
        {"start": 2, "end": 3, "arcs": {"lion": 0.6, "lyon": 0.4}},
    ]
    heard = read_asr({"text": "À Lyon, merci", "network": network})
    assert heard.words == (Word("À", 0.7, 1, 2), Word("Lyon,", 0.4, 2, 3), Word("merci"))


def test_a_words_own_confidence_is_kept():
    heard = read_asr({"words": [{"word": "oui", "confidence": 0}], "network": [{"arcs": {"oui": 0.9}}]})
    assert heard.words == (Word("oui", 0),)


def test_a_repeated_word_takes_each_bin_once_and_in_order():
    network = [Bin({"non": 0.3, "on": 0.7}), Bin({"non": 0.9}), Bin({"merci": 1.0})]
    assert place_words([Word("non"), Word("non"), Word("merci")], network) == [(0, 0.3), (1, 0.9), (2, 1.0)]


def test_an_nbest_list_becomes_a_network():
    heard = read_asr(nbest(("à lyon", 0.4), ("à la lion", 0.3), ("lyon", 0.2), ("à lyon merci", 0.1)))
    assert arcs(heard) == [
        {"à": 0.8, "": 0.2},
        {"": 0.7, "la": 0.3},
        {"lyon": 0.7, "lion": 0.3},
        {"": 0.9, "merci": 0.1},
    ]
    assert [word.confidence for word in heard.words] == pytest.approx([0.8, 0.7])


def test_the_first_hypothesis_stays_the_best_path():
    heard = read_asr(nbest(("lion", 0.4), ("Lyon.", 0.3), ("lyon", 0.3)))
    assert heard.words == (Word("lion", pytest.approx(0.4)),)
    assert arcs(heard) == [{"lion": 0.4, "Lyon.": 0.6}]


def test_case_and_punctuation_make_no_arc():
    heard = read_asr(nbest(("L’hôtel à Saint-Denis", 0.75), ("euh l'hôtel à saint denis", 0.25)))
    assert [word.confidence for word in heard.words] == [1, 1, 1]
    heard = read_asr(
        nbest(("Saint-Denis, 2,5 km ?", 0.75), ("saint denis 2,5 km", 0.15), ("Saint-Denis 25 km", 0.1))
    )
    assert arcs(heard) == [{"Saint-Denis,": 1}, {"2,5": 0.9, "25": 0.1}, {"km": 1}]
    assert heard.words[-1] == Word("?")


def test_ranks_weigh_where_a_score_is_missing():
    heard = read_asr({"nbest": [{"text": "oui", "score": -9}, {"text": "huit"}]})
    assert arcs(heard) == [{"oui": pytest.approx(2 / 3), "huit": pytest.approx(1 / 3)}]


def test_huge_scores_do_not_overflow():
    heard = read_asr({"nbest": [{"text": "oui", "score": -9000}, {"text": "huit", "score": -9000}]})
    assert arcs(heard) == [{"oui": 0.5, "huit": 0.5}]


@pytest.mark.parametrize("reply", [nbest(("oui", 1)), nbest(("oui", 0.5), ("Oui.", 0.5))])
def test_one_distinct_hypothesis_says_nothing_of_confidence(reply):
    heard = read_asr(reply)
    assert (heard.words, heard.network) == ((Word("oui"),), ())


tokens = st.sampled_from(["a", "A.", "b", "c", "ab", "a-b", "?"])
texts = st.lists(tokens, max_size=5).map(" ".join)
shares = st.floats(0, 1)
replies = st.fixed_dictionaries(
    {},
    optional={
        "text": texts,
        "words": st.lists(
            st.fixed_dictionaries({"word": tokens}, optional={"confidence": shares}), max_size=4
        ),
        "nbest": st.lists(st.fixed_dictionaries({"text": texts, "score": st.floats(-50, 50)}), max_size=5),
        "network": st.lists(
            st.fixed_dictionaries({"arcs": st.dictionaries(tokens | st.just(""), shares)}), max_size=4
        ),
    },
)


@given(replies | st.lists(replies, max_size=3))
@example(
    {"text": "a a b", "nbest": [{"text": t, "score": s} for t, s in [("a a", 9), ("a b", 0), ("a b", 9)]]}
)
@settings(max_examples=200)
def test_writing_loses_nothing_and_compacting_keeps_the_best_path(reply):
    heard = read_asr(reply)
    assert all(sum(each.arcs.values()) < 1.000001 for each in heard.network)
    assert all(0 <= word.confidence <= 1 for word in heard.words if word.confidence is not None)
    assert read_asr(json.loads(json.dumps(write_asr(heard)))) == heard
    kept = read_asr(compact_asr(heard))
    assert kept.text == heard.text
    assert [word[:2] for word in kept.words] == [pytest.approx(word[:2], abs=1e-4) for word in heard.words]


def test_a_large_reply_is_compacted_to_four_kilobytes_with_its_best_rivals():
    network = [
        {
            "start": place,
            "end": place + 1,
            "arcs": {f"mot{place}é{rank}": 0.5**rank for rank in range(1, 200)},
        }
        for place in range(15)
    ]
    top = " ".join(f"mot{place}é1" for place in range(15))
    reply = {"network": network, "nbest": [{"text": top}] * 500, "audio": "UklGR" * 9999}
    compact = compact_asr(read_asr(reply))
    assert len(json.dumps(compact)) <= 4000
    kept = read_asr(compact)
    assert (kept.text, {word.confidence for word in kept.words}) == (top, {0.5})
    assert kept.network[0].arcs["mot0é2"] == 0.25


def test_the_longest_turn_is_placed_in_its_network():
    heard = read_asr({"text": "non " * MAX_WORDS, "network": [{"arcs": {"non": 0.5}}] * MAX_WORDS})
    assert {word.confidence for word in heard.words} == {0.5}
    assert compact_asr(heard).keys() == {"text", "words"}


def nested(depth):
    return [nested(depth - 1)] if depth else {"text": "dupont"}


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (None, "unknown shape"),
        (3, "unknown shape"),
        ({"dupont": 1}, "Supported: .*Whisper.*Vosk.*jambonz"),
        (["dupont", "du pont"], "nbest"),
        ([{"text": "dupont", "score": -1}, {"text": "du pont", "score": -2}], "nbest"),
        ('{"text": "dupont', "JSON"),
        ({"text": ["dupont"]}, "`text` must be a string"),
        ({"text": "dupont \ud83d"}, "Unicode"),
        ({"words": ["dupont"]}, "list of objects"),
        ({"words": [{"mot": "dupont"}]}, "no `word`"),
        *[
            ({"words": [{"word": "dupont", "confidence": value}]}, "`confidence` must be")
            for value in (math.nan, -0.1, 93, True, "dupont", 10**400)
        ],
        ({"words": [{"word": "dupont", "start": -1.0}]}, "`start` must not be negative"),
        ({"nbest": [{"text": "dupont", "score": math.inf}]}, "finite"),
        ({"network": [{"dupont": 1}]}, "needs `arcs`"),
        ({"network": [{"arcs": {"dupont": -0.5}}]}, "negative"),
        ({"network": [{"arcs": {"dupont": math.nan}}]}, "finite"),
        ({"network": [{"arcs": {"dupont": 1e308, "": 1e308}}]}, "probabilities"),
        ({"text": "dupont " * 5001}, "5,000 words"),
        ({"text": "dupont" * 20_000}, "100,000 characters"),
        ({"nbest": [{"text": "dupont"}] * 1001}, "1,000 hypotheses"),
        ({"nbest": [{"text": "dupont " * 200}] * 1000}, "100,000 words"),
        ({"network": [{"arcs": dict.fromkeys("abcdef", 0.1)}] * 20_000}, "100,000 arcs"),
        (nested(20), "nesting"),
    ],
)
def test_bad_input_is_refused_without_quoting_the_caller(reply, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read_asr(reply)
    assert "dupont" not in str(refusal.value)


def test_a_reply_that_holds_itself_is_refused():
    speech = {"alternatives": [], "vendor": {}}
    speech["vendor"]["evt"] = [speech]
    with pytest.raises(InputError, match="nesting"):
        read_asr(speech)

"""Made-up replies in each vendor's shape. Most say "à Lyon", so that one expectation serves."""

import copy
import json
import math

import pytest

from slu.asr import read_asr, write_asr
from slu.errors import InputError

SAID = [("à", 0.9, 0.0, 0.25), ("Lyon", 0.4, 0.25, 1.5)]
UNRATED = [(word, None, start, end) for word, _, start, end in SAID]
UNTIMED = [(word, confidence, None, None) for word, confidence, _, _ in SAID]
TEXT = "à Lyon"


def words(*keys, unit=1, prefix=""):
    rows = [(prefix + w, p, *(t if unit == 1 else round(t * unit) for t in times)) for w, p, *times in SAID]
    return [{key: value for key, value in zip(keys, row, strict=True) if key} for row in rows]


def lasting(*keys, unit=1):
    rows = [(word, confidence, start * unit, (end - start) * unit) for word, confidence, start, end in SAID]
    return [dict(zip(keys, row, strict=True)) for row in rows]


def items(kind, number=float):
    listed = [
        {"type": kind, "start_time": number(s), "end_time": number(e)}
        | {"alternatives": [{"content": word, "confidence": number(p)}]}
        for word, p, s, e in SAID
    ]
    return [*listed, {"type": "punctuation", "alternatives": [{"content": ".", "confidence": None}]}]


def google(start, end, time, **more):
    listed = [{"word": w, "confidence": p, start: time(s), end: time(e), **more} for w, p, s, e in SAID]
    return {"alternatives": [{"transcript": TEXT, "confidence": 0.8, "words": listed}]}


def as_parts(time):
    return {
        key: part for key, part in (("seconds", str(int(time))), ("nanos", int(time % 1 * 1e9))) if int(part)
    }


def token(text, p, start, end):
    return {"text": text, "p": p, "offsets": {"from": start, "to": end}}


def jambonz(name, evt, confidence=0.7):
    alternatives = [{"transcript": TEXT, "confidence": confidence}]
    speech = {"is_final": True, "alternatives": alternatives, "vendor": {"name": name, "evt": evt}}
    return {"call_sid": "1", "reason": "speechDetected", "speech": speech}


PLAIN = words("word", "confidence", "start", "end")
SEGMENT = {
    "text": " à Lyon",
    "avg_logprob": -0.5,
    "words": words("word", "probability", "start", "end", prefix=" "),
}
GOOGLE = google("startTime", "endTime", "{}s".format)
DEEPGRAM = {"alternatives": [{"transcript": TEXT, "confidence": 0.8, "words": PLAIN}]}
LIVE = {"type": "Results", "is_final": True, "channel": DEEPGRAM}
VOSK = {"text": TEXT, "result": words("word", "conf", "start", "end")}
IN_MS = words("text", "confidence", "start", "end", unit=1000)
TURN = {"type": "Turn", "turn_order": 0, "end_of_turn": True, "transcript": TEXT, "words": IN_MS}
AWS_ITEMS = [*words("Content", "Confidence", "StartTime", "EndTime"), {"Content": ".", "Type": "punctuation"}]
AWS = {"IsPartial": False, "Alternatives": [{"Transcript": "à Lyon.", "Items": AWS_ITEMS}]}
AZURE = {"Confidence": "0.8", "Lexical": "à lyon", "Display": "à Lyon."}
IBM = {
    "transcript": "à Lyon ",
    "timestamps": [[word, start, end] for word, _, start, end in SAID],
    "word_confidence": [[word, confidence] for word, confidence, _, _ in SAID],
}
CPP_TOKENS = [
    token("[_BEG_]", 0.1, 0, 0),
    token(" \ufffd", 0.9, 0, 250),
    token(" Ly", 0.2, 250, 900),
    token("on", 0.6, 900, 1500),
    token("[_TT_75]", 0.1, 1500, 1500),
]
IN_TICKS = lasting("word", "confidence", "offsetInTicks", "durationInTicks", unit=1e7)
IN_MILLISECONDS = lasting("text", "confidence", "offsetMilliseconds", "durationMilliseconds", unit=1000)
LOGPROBS = [{"token": text, "logprob": math.log(p)} for text, p in (("à", 0.9), (" Ly", 0.2), ("on", 0.6))]

REPLIES = {
    "Whisper": ({"text": " à Lyon", "segments": [SEGMENT]}, SAID),
    "faster-whisper's segments": ([SEGMENT], SAID),
    "OpenAI's API": ({"segments": [{"text": TEXT}], "words": words("word", "", "start", "end")}, UNRATED),
    "OpenAI's logprobs": ({"text": TEXT, "logprobs": LOGPROBS}, UNTIMED),
    "WhisperX": ({"segments": [{"text": TEXT, "words": words("word", "score", "start", "end")}]}, UNRATED),
    "whisper-timestamped": (
        {"segments": [{"text": TEXT, "words": words("text", "confidence", "start", "end")}]},
        SAID,
    ),
    "whisper.cpp": ({"result": {}, "transcription": [{"text": " à Lyon", "tokens": CPP_TOKENS}]}, SAID),
    "Vosk": (VOSK, SAID),
    "Vosk as text": (json.dumps(VOSK, indent=2), SAID),
    "Vosk's stream": ([{"partial": "a"}, VOSK, {"text": ""}], SAID),
    "PocketSphinx": ({"t": TEXT, "p": 1.0, "w": [{"t": "<sil>"}, *lasting("t", "p", "b", "d")]}, SAID),
    "Google v1": ({"results": [GOOGLE]}, SAID),
    "Google in snake case": ({"results": [google("start_time", "end_time", as_parts)]}, SAID),
    "Google v2": ({"results": [google("startOffset", "endOffset", lambda t: f"{t}s" if t else None)]}, SAID),
    "Google v2's batch": (
        {"results": {"a.wav": {"inlineResult": {"transcript": {"results": [GOOGLE]}}}}},
        SAID,
    ),
    "Google's operation": ({"done": True, "response": {"results": [GOOGLE]}}, SAID),
    "Google's stream": ({"results": [GOOGLE | {"isFinal": True}, GOOGLE | {"stability": 0.1}]}, SAID),
    "Google's diarisation": (
        {"results": [GOOGLE, google("startTime", "endTime", "{}s".format, speakerTag=1)]},
        SAID,
    ),
    "Deepgram": ({"results": {"channels": [{"alternatives": [{"transcript": ""}]}, DEEPGRAM]}}, SAID),
    "Deepgram live": ([LIVE | {"is_final": False}, LIVE, {"type": "UtteranceEnd", "channel": [0, 1]}], SAID),
    "Deepgram Flux": (
        {"event": "EndOfTurn", "transcript": TEXT, "words": words("word", "confidence", "", "")},
        UNTIMED,
    ),
    "Azure": (
        {"NBest": [AZURE | {"Words": lasting("Word", "Confidence", "Offset", "Duration", unit=10**7)}]},
        SAID,
    ),
    "Azure's batch of stereo": (
        {
            "recognizedPhrases": [
                {"channel": n, "nBest": [{"display": TEXT, "words": IN_TICKS}]} for n in (0, 1)
            ]
        },
        SAID,
    ),
    "Azure's fast": ({"combinedPhrases": [], "phrases": [{"text": TEXT, "words": IN_MILLISECONDS}]}, SAID),
    "AWS": (
        {"results": {"transcripts": [{"transcript": "à Lyon."}], "items": items("pronunciation", str)}},
        SAID,
    ),
    "AWS's stream": ({"Transcript": {"Results": [AWS | {"IsPartial": True}, AWS]}}, SAID),
    "AssemblyAI": ({"status": "completed", "text": TEXT, "words": IN_MS}, SAID),
    "AssemblyAI v2": ({"message_type": "FinalTranscript", "text": TEXT, "words": IN_MS}, SAID),
    "AssemblyAI v3": ([{"type": "Begin"}, TURN | {"transcript": "a lyon"}, TURN], SAID),
    "Speechmatics": ({"format": "2.9", "results": items("word")}, SAID),
    "Speechmatics' entity": (
        {"message": "AddTranscript", "results": [{"type": "entity", "written_form": items("word")}]},
        SAID,
    ),
    "Speechmatics v1": ({"words": [*lasting("name", "confidence", "time", "duration"), {"name": "."}]}, SAID),
    "IBM": ({"result_index": 0, "results": [{"final": True, "alternatives": [IBM]}]}, SAID),
    "IBM's job": ({"results": [{"result_index": 0, "results": [{"alternatives": [IBM]}]}]}, SAID),
    "jambonz": (jambonz("deepgram", LIVE), SAID),
    "jambonz's buffer": (jambonz("google", [jambonz("google", GOOGLE)["speech"]]), SAID),
    "jambonz's socket": ({"type": "verb:hook", "data": jambonz("assemblyai", TURN)}, SAID),
    "AudioCodes": (
        {"type": "message", "text": TEXT, "parameters": {"recognitionOutput": {"results": [GOOGLE]}}},
        SAID,
    ),
    "AudioCodes' pieces": (
        {"text": TEXT, "parameters": {"recognitions": [{"recognitionOutput": GOOGLE}]}},
        SAID,
    ),
}


@pytest.mark.parametrize("name", REPLIES)
def test_each_reply_says_what_was_said(name):
    reply, expected = REPLIES[name]
    untouched = copy.deepcopy(reply)
    heard = read_asr(reply)
    assert heard.text.removesuffix(".") == TEXT
    assert [tuple(word) for word in heard.words] == [pytest.approx(word) for word in expected]
    assert read_asr(write_asr(heard)) == heard
    assert reply == untouched


def damaged(value):
    """Every way of spoiling one part of a reply."""
    yield from (None, True, -1, math.nan, 1e308, "dupont", [], ["dupont"], {}, {"dupont": []})
    if isinstance(value, dict):
        for key, inner in value.items():
            yield {other: value[other] for other in value if other != key}
            yield from (value | {key: each} for each in damaged(inner))
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            yield from ([*value[:index], each, *value[index + 1 :]] for each in damaged(inner))


@pytest.mark.parametrize("name", REPLIES)
def test_a_damaged_reply_is_read_or_refused_without_quoting_the_caller(name):
    for reply in damaged(REPLIES[name][0]):
        try:
            heard = read_asr(reply)
        except InputError as error:
            assert "dupont" not in str(error) and "Lyon" not in str(error)
        else:
            assert read_asr(json.loads(json.dumps(write_asr(heard), allow_nan=False))) == heard


@pytest.mark.parametrize(
    "reply",
    [
        {"text": "", "segments": []},
        {"transcription": [{"text": " [BLANK_AUDIO]"}]},
        {"alternatives": [{"text": "", "confidence": 1.0}]},
        {"t": "", "p": 1.0, "w": []},
        {"totalBilledTime": "1s", "requestId": "1"},
        {"results": [{"resultEndTime": "1s"}]},
        {"channel": {"alternatives": [{"transcript": "", "confidence": 0.0, "words": []}]}},
        {"RecognitionStatus": "InitialSilenceTimeout", "Offset": 0},
        {"results": {"transcripts": [{"transcript": ""}], "items": []}},
        {"Transcript": {"Results": []}},
        {"status": "completed", "text": "", "words": None, "confidence": 0},
        {"message": "AddTranscript", "results": []},
        {"result_index": 0, "results": []},
        {"call_sid": "1", "reason": "timeout"},
    ],
)
def test_silence_is_a_turn(reply):
    assert read_asr(reply) == read_asr("")


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ({"partial": "à"}, "no final result"),
        (LIVE | {"is_final": False}, "no final result"),
        (TURN | {"end_of_turn": False}, "no final result"),
        ({"Text": "à", "Offset": 0}, "no final result"),
        ({"results": [{"final": False, "alternatives": [IBM]}]}, "no final result"),
        ({"message": "AddPartialTranscript", "results": items("word")}, "no final result"),
        ({"status": "error", "text": None}, "not `completed`"),
        ({"RecognitionStatus": "Error"}, "failed"),
        ({"reason": "error"}, "failed"),
        (
            {"results": {"channels": [DEEPGRAM, {"alternatives": [{"transcript": "allô"}]}]}},
            "caller's channel",
        ),
        (
            {"results": [GOOGLE, {"channelTag": 2, "alternatives": [{"transcript": "allô"}]}]},
            "caller's channel",
        ),
    ],
)
def test_what_is_not_one_callers_final_result_is_refused(reply, cause):
    with pytest.raises(InputError, match=cause):
        read_asr(reply)


def speechmatics(text, **more):
    return {"type": "word", "alternatives": [{"content": word} for word in text.split()], **more}


def live(text, channel):
    return LIVE | {"channel_index": [channel, 2], "channel": {"alternatives": [{"transcript": text}]}}


@pytest.mark.parametrize(
    "message",
    [
        live,
        lambda text, channel: json.dumps(live(text, channel)),
        lambda text, channel: {
            "message": "AddTranscript",
            "channel": f"channel_{channel}",
            "results": [speechmatics(text)] if text else [],
        },
        lambda text, channel: {"results": [{"channelTag": channel, "alternatives": [{"transcript": text}]}]},
        lambda text, channel: {
            "Transcript": {
                "Results": [{"ChannelId": f"ch_{channel}", "Alternatives": [{"Transcript": text}]}]
            }
        },
    ],
)
def test_a_stream_of_two_channels_needs_one_to_be_silent(message):
    assert read_asr([message("à", 1), message("", 0), message("Lyon", 1)]).text == TEXT
    with pytest.raises(InputError, match="caller's channel"):
        read_asr([message("allô", 0), message("Lyon", 1)])


def test_two_channels_of_a_speechmatics_batch_are_refused():
    results = [speechmatics(text, channel=text, start_time=0.0) for text in ("allô", "Lyon")]
    with pytest.raises(InputError, match="caller's channel"):
        read_asr({"results": results})


@pytest.mark.parametrize(
    "wrap",
    [
        lambda reply: jambonz("other", reply),
        lambda reply: {"text": TEXT, "parameters": {"confidence": 0.7, "recognitionOutput": reply}},
    ],
)
def test_a_gateways_transcript_serves_for_an_unreadable_engine_but_not_past_a_limit(wrap):
    heard = read_asr(wrap({"words": [{"text": "à", "start_ms": 0}]}))
    assert (heard.text, heard.confidence) == (TEXT, 0.7)
    with pytest.raises(InputError, match="5,000 words"):
        read_asr(wrap({"text": "à " * 5001}))


def test_an_unreadable_engine_with_no_transcript_beside_it_is_not_silence():
    with pytest.raises(InputError, match="no `word`"):
        read_asr({"recognitionOutput": {"words": [{"text": "à"}]}})


def test_whisper_keeps_its_own_tokens():
    listed = [{"word": word, "probability": 0.5} for word in (" l", "'hôtel", " dites", "-moi.")]
    heard = read_asr({"segments": [{"words": listed}]})
    assert heard.text == "l'hôtel dites-moi."
    assert [word.text for word in heard.words] == ["l", "'hôtel", "dites", "-moi."]


def test_whisper_cpps_server_lists_tokens_as_words():
    listed = [
        {"word": text, "probability": p, "t_dtw": -1} for text, p in ((" Ly", 0.2), ("on", 0.6), (".", 1))
    ]
    (word,) = read_asr({"segments": [{"text": " Lyon.", "words": listed}]}).words
    assert word[:2] == ("Lyon.", pytest.approx(0.4))


@pytest.mark.parametrize(
    ("reply", "confidence"),
    [
        ({"segments": [{"text": TEXT, "avg_logprob": math.log(0.6), "words": None}]}, 0.6),
        ({"results": [{"alternatives": [{"transcript": TEXT, "confidence": 0.0}]}]}, None),
        (
            {
                "alternatives": [
                    {"transcript": TEXT, "words": [{"word": w, "confidence": 0} for w in TEXT.split()]}
                ]
            },
            None,
        ),
        ({"NBest": [AZURE | {"Words": None}]}, 0.8),
        ({"combinedPhrases": [{"text": TEXT}], "phrases": []}, None),
        ({"alternatives": [{"text": TEXT, "confidence": 231.5}]}, None),
        ({"SpeechResult": TEXT, "Confidence": "0.6"}, 0.6),
        (
            {
                "type": "message",
                "text": TEXT,
                "parameters": {"confidence": 0.6, "recognitionOutput": {"x": 1}},
            },
            0.6,
        ),
        (jambonz("nuance", {"hypotheses": []}), 0.7),
        (jambonz("microsoft", {"RecognitionStatus": "Success", "DisplayText": TEXT}), 0.7),
        (jambonz("openai", {"transcript": TEXT}, confidence=1.0), None),
        (jambonz("assemblyai", None), None),
    ],
)
def test_an_unknown_confidence_stays_unknown(reply, confidence):
    heard = read_asr(reply)
    assert [word.confidence for word in heard.words] == [None, None]
    assert heard.confidence == pytest.approx(confidence)


RIVALS = [("Lyon", 0.6), ("lion", 0.3)]


@pytest.mark.parametrize(
    "reply",
    [
        {"alternatives": [{"text": text, "confidence": 200 + math.log(p)} for text, p in RIVALS]},
        {"results": [{"alternatives": [{"transcript": "Lyon", "confidence": 0.9}, {"transcript": "lion"}]}]},
        {"NBest": [{"Lexical": text, "Confidence": p} for text, p in RIVALS]},
        {
            "results": {
                "items": [{"alternatives": [{"content": text, "confidence": p / 0.9} for text, p in RIVALS]}]
            }
        },
        {
            "results": {
                "transcripts": [{"transcript": "Lyon"}],
                "segments": [{"alternatives": [{"transcript": text} for text, _ in RIVALS]}],
            }
        },
        {
            "result_index": 0,
            "results": [
                {
                    "alternatives": [{"transcript": "Lyon"}],
                    "word_alternatives": [
                        {"alternatives": [{"word": w, "confidence": p / 0.9} for w, p in RIVALS]}
                    ],
                }
            ],
        },
    ],
)
def test_alternatives_reach_the_network(reply):
    heard = read_asr(reply)
    assert [each.arcs for each in heard.network] == [pytest.approx({"Lyon": 2 / 3, "lion": 1 / 3})]
    assert heard.words[0][:2] == ("Lyon", pytest.approx(2 / 3))


def test_consecutive_results_are_joined_and_keep_their_own_confidences():
    first = {"alternatives": [{"transcript": "oui", "confidence": 0.2}]}
    second = {"alternatives": [{"transcript": " à Lyon", "confidence": 0.8}, {"transcript": " oui à Lyon"}]}
    heard = read_asr({"results": [first, second]})
    assert (heard.text, heard.confidence) == ("oui à Lyon", pytest.approx(0.6))
    assert [word.confidence for word in heard.words] == [None, 1, 1]


def test_punctuation_attaches_as_speechmatics_says():
    marks = [("«", "next"), ("oui", None), ("-", "both"), ("da", None), ("»", "previous"), ("&", "none")]
    results = [
        {"type": "punctuation" if side else "word", "attaches_to": side, "alternatives": [{"content": text}]}
        for text, side in marks
    ]
    assert read_asr({"message": "AddTranscript", "results": results}).text == "«oui-da» &"


def test_keys_pressed_in_jambonz_are_the_text():
    assert read_asr({"reason": "dtmfDetected", "digits": "42"}).text == "42"

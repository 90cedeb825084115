"""The JSON of the `pocketsphinx` command."""

from slu.asr.assemble import assemble
from slu.asr.fields import Json, children, probability, required, seconds, string
from slu.asr.symbols import spoken_word
from slu.asr.vendors.common import end_of
from slu.turn import Recognition, Word


def read_pocketsphinx(reply: Json) -> Recognition:
    # The utterance's own `p` is left out: it is 1 wherever the decoder did not compute it.
    words = []
    for entry in children(reply, "w"):
        start = seconds(entry, "b")
        end = end_of(start, seconds(entry, "d"))
        words.append(Word(spoken_word(required(entry, "t")), probability(entry, "p"), start, end))
    return assemble(string(reply, "t"), words)

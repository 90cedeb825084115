"""The sounds that callers hesitate with, as keys."""

HESITATIONS = {"fr": ("euh", "heu", "hum", "hmm"), "en": ("uh", "um", "uhm", "erm", "hmm")}
"""Never a word, a name or a part of a code, so they can be dropped anywhere."""
ANY_HESITATION = frozenset().union(*HESITATIONS.values())

FILLERS = ANY_HESITATION | {"ben", "bah", "bof", "er", "eh", "ah", "oh", "hm", "mm"}
"""Stored taggers were trained with exactly these flagged."""

COMMONEST = {"fr": ("euh", "euh", "ben", "hum"), "en": ("uh", "um")}
"""To draw from."""

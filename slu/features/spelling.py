"""What a word's spelling says of it: its affixes, and whether it names a number, a day or a month."""

_MEMBERS = {
    "number": """zéro un une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze
        seize vingt trente quarante cinquante soixante septante huitante nonante cent mille million premier
        zero one two three four five seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
        seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand""",
    "day": """lundi mardi mercredi jeudi vendredi samedi dimanche
        monday tuesday wednesday thursday friday saturday sunday""",
    "month": """janvier février mars avril mai juin juillet août septembre octobre novembre décembre
        january february march april may june july august september october november december""",
}
_CATEGORIES = {word: category for category, words in _MEMBERS.items() for word in words.split()}
_AFFIX_WEIGHT = 0.35


def category(key: str) -> str | None:
    return "number" if key.isdigit() else _CATEGORIES.get(key)


def spelling(key: str) -> list[tuple[str, float]]:
    traits = [(f"prefix:{size}{key[:size]}", _AFFIX_WEIGHT) for size in range(1, 5)]
    traits += [(f"suffix:{size}{key[-size:]}", _AFFIX_WEIGHT) for size in range(1, 5)]
    if kind := category(key):
        traits.append((f"category:{kind}", 1.0))
    return traits

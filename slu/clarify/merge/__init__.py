"""Merges the answer to a question about misheard words into the sentence that held them."""

from slu.clarify.merge.exchange import Cut, Exchange, Splice, read_exchange
from slu.clarify.merge.reranker import choose, consider
from slu.clarify.merge.similarity import Similarity, Synonyms
from slu.clarify.merge.words import keys_of
from slu.clarify.merge.writing import Merged, write

__all__ = ["Merged", "Similarity", "Synonyms", "merge", "merge_exchange", "read_exchange"]


def merge(
    sentence: str,
    misheard: tuple[int, int],
    answer: str,
    language: str,
    *,
    synonyms: Synonyms | None = None,
    similarity: Similarity | None = None,
) -> Merged:
    """`misheard` is a range of characters in `sentence`. An answer that says nothing changes nothing."""
    exchange = read_exchange(sentence, misheard, answer, language)
    return merge_exchange(exchange, synonyms, similarity) or Merged(sentence, *misheard)


def merge_exchange(
    exchange: Exchange, synonyms: Synonyms | None, similarity: Similarity | None
) -> Merged | None:
    """None if the answer says nothing of the misheard words."""
    if not exchange.answer:
        return None
    before, after, answer = exchange.before, exchange.after, exchange.answer
    shares = _only_context(exchange)
    if shares is None:
        return write(exchange, choose(consider(exchange, synonyms, similarity)[1]))
    left, right = shares
    # Going straight past the misheard words says that they were noise. Stopping short says nothing.
    if (left or not before) and (right or not after) and answer[-1].role not in ("preposition", "determiner"):
        return write(exchange, Splice(Cut(len(before), left), Cut(len(after), right)))
    return None


def _only_context(exchange: Exchange) -> tuple[int, int] | None:
    """If the answer only repeats the words next to the misheard ones, how many from each side."""
    before, after, said = map(keys_of, (exchange.before, exchange.after, exchange.answer))
    if said == keys_of(exchange.heard) or all(word.role == "number" for word in exchange.answer):
        return None
    for left in range(min(len(before), len(said)) + 1):
        if before[len(before) - left :] + after[: len(said) - left] == said:
            return left, len(said) - left
    return None

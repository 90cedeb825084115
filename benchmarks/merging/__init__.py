"""Generated answers to questions about misheard words: fits the merge reranker, and scores each system."""

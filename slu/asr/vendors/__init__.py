"""One reader a recogniser. Each returns None for a message that holds no final result."""

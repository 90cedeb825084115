"""When to ask the caller, and how to merge the answer."""

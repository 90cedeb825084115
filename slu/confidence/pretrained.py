"""Loads Hugging Face models, for training alone."""

from typing import Any

from slu.errors import InputError, needing


def load_pretrained(kind: str, name: str) -> Any:
    """`kind` names a class of `transformers`, such as AutoModel. `name` is the hub's, or a folder."""
    with needing("encoder", f"`{name}`"):
        import transformers
    try:
        return getattr(transformers, kind).from_pretrained(name, trust_remote_code=False)
    except (OSError, ValueError) as error:
        raise InputError(f"`{name}` cannot be loaded: {str(error).splitlines()[0]}") from None

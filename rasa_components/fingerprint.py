"""What a trained model depends on that Rasa's cache cannot see."""

import hashlib
import re
import sys
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

import slu
from slu.corpora import corpus_files


def fingerprint(corpora: Iterable[Path]) -> str:
    """Changes with the plugin's code, the files of `corpora`, and the project's language."""
    packages = (Path(slu.__file__).parent, Path(__file__).parent)
    code = sorted(file for package in packages for file in package.rglob("*.py"))
    digest = hashlib.sha256(f"{version('rasa-slu')} {_declared_languages()}".encode())
    for file in (*code, *(file for path in corpora for file in corpus_files(path))):
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()


def _declared_languages() -> list[bytes]:
    # Rasa asks for a fingerprint without saying which config file it is reading.
    named = (Path(argument.rpartition("=")[2]) for argument in ("config.yml", *sys.argv))
    configs = [path for path in named if path.suffix in (".yml", ".yaml") and path.is_file()]
    return [line for path in configs for line in re.findall(rb"(?m)^language:.*", path.read_bytes())]

"""SRILM's word meshes."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from slu.asr.assemble import assemble
from slu.asr.fields import as_amount
from slu.asr.lattices.lines import Lines, Utterance, as_index, read_arcs
from slu.asr.limits import MAX_ALTERNATIVE_WORDS, check_limit
from slu.asr.symbols import spoken_word
from slu.asr.vendors.common import end_of
from slu.errors import InputError, located
from slu.turn import Bin

_HEADER = ("name", "numaligns", "posterior")
_UNUSED = ("reference", "hyps", "time")


@dataclass
class _Mesh:
    header: dict[str, str] = field(default_factory=dict)
    aligns: dict[int, dict[str, float]] = field(default_factory=dict)
    times: dict[tuple[int, str], tuple[float, float | None]] = field(default_factory=dict)
    size: int = 0


def read_mesh(lines: Lines) -> Iterator[Utterance]:
    mesh = _Mesh()
    for place, line in lines:
        keyword, *fields = line.split()
        if keyword in mesh.header or (keyword in _HEADER and mesh.aligns):
            yield _utterance(mesh)
            mesh = _Mesh()
        with located(place):
            _add(mesh, keyword, fields)
    yield _utterance(mesh)


def _add(mesh: _Mesh, keyword: str, fields: list[str]) -> None:
    if keyword in _HEADER and fields:
        mesh.header[keyword] = " ".join(fields)
    elif keyword == "align" and fields:
        if (index := as_index(fields[0], "align")) in mesh.aligns:
            raise InputError("two `align` lines have the same number")
        mesh.aligns[index] = read_arcs(fields[1:], spoken_word)
        mesh.size += len(mesh.aligns[index]) or 1
        check_limit(mesh.size, MAX_ALTERNATIVE_WORDS, "arcs")
    elif keyword == "info" and len(fields) >= 4:
        start, duration = (as_amount(value, "info") for value in fields[2:4])
        mesh.times[as_index(fields[0], "info"), spoken_word(fields[1])] = start, end_of(start, duration)
    elif keyword not in _UNUSED and not keyword.startswith("#"):
        raise InputError("this is not a line of an SRILM mesh, such as `align 0 word 0.9 *DELETE* 0.1`")


def _utterance(mesh: _Mesh) -> Utterance:
    count = as_index(mesh.header.get("numaligns", ""), "numaligns")
    if count != len(mesh.aligns):
        raise InputError(f"`numaligns` is {count}, but there are {len(mesh.aligns)}; is the file whole?")
    mass = as_amount(mesh.header.get("posterior", 1), "posterior") or 1
    network = []
    for index, given in sorted(mesh.aligns.items()):
        total = max(mass, sum(given.values()))
        arcs = {word: posterior / total for word, posterior in given.items()}
        if any(arcs):
            network.append(Bin(arcs, *mesh.times.get((index, Bin(arcs).best), ())))
    return Utterance(mesh.header.get("name"), assemble(network=network))

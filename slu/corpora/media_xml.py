"""MEDIA's XML, in the layout of the main files and in the Transcriber layout of the second test set."""

import logging
import math
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from slu.corpora.lines import place
from slu.corpora.spans import Piece, join_pieces
from slu.corpora.timed import Segment, TimedCorpus, read_segment
from slu.errors import InputError, located
from slu.turn import Concept, Turn

_LINE = "#line"
_NAMES_ITS_ENCODING = re.compile(rb"<\?xml[^>]*encoding|\xef\xbb\xbf|\xff\xfe|\xfe\xff")
_UTF8_AS_LATIN1 = re.compile("[ÃÅ][\x80-\xbf]")
_UNSPOKEN = re.compile(r"\([^()]*\)")

logger = logging.getLogger(__name__)


def read_media_xml(*paths: Path) -> TimedCorpus:
    reader = _Reader()
    for path in paths:
        reader.read(path)
    for note, count in reader.notes.items():
        logger.warning("%s: %d %s", paths[0] if len(paths) == 1 else paths[0].parent, count, note)
    return reader.corpus


def transcriber_dialogue(path: Path) -> str:
    return path.stem.removesuffix("_HC")


def _parse(path: Path) -> Element:
    """The tree, with each element's line, which ElementTree's own parser does not keep."""
    content, builder = path.read_bytes(), TreeBuilder()
    parser = expat.ParserCreate(None if _NAMES_ITS_ENCODING.match(content) else "ISO-8859-1")
    parser.StartElementHandler = lambda tag, found: builder.start(
        tag, found | {_LINE: parser.CurrentLineNumber}
    )
    parser.EndElementHandler, parser.CharacterDataHandler = builder.end, builder.data
    try:
        parser.Parse(content, True)
    except expat.ExpatError as error:
        raise InputError(
            f"{place(path, error.lineno)}: not valid XML ({expat.ErrorString(error.code)})"
        ) from None
    except (LookupError, ValueError):
        raise InputError(f"{place(path, 1)}: its encoding cannot be read; use ISO-8859-1 or UTF-8") from None
    return builder.close()


class _Reader:
    def __init__(self) -> None:
        self.corpus = TimedCorpus()
        self.notes = Counter[str]()
        self.path = Path()

    def read(self, path: Path) -> None:
        self.path, root, before = path, _parse(path), len(self.corpus.turns)
        if dialogues := list(root.iter("dialogue")):
            wanted = '<turn speaker="spk">'
            sems = [sem for dialogue in dialogues for sem in dialogue.iter("sem")]
            if sems and all(sem.find(".//transcription") is None for sem in sems):
                raise self.error(sems[0], "holds no <transcription>, nor does any other")
            for dialogue in dialogues:
                turns = [turn for turn in dialogue.iter("turn") if self.speaker(turn) == "spk"]
                self.add_dialogue(
                    self.attribute(dialogue, "id"), [(turn, self.nested(turn)) for turn in turns]
                )
        elif root.find(".//Turn") is not None:
            wanted = '<Turn> of a <Speaker> whose name starts with "s"'
            self.add_dialogue(
                transcriber_dialogue(path), [(turn, self.flat(turn)) for turn in self.callers(root)]
            )
        else:
            raise self.error(root, "is not in a MEDIA layout: it holds neither <dialogue> nor <Turn>")
        added = self.corpus.turns[before:]
        if not added:
            raise self.error(root, f"holds no {wanted}")
        if dialogues and all(turn.concepts is None for turn in added):
            raise self.error(root, 'holds no <semAnnotation withContext="false"> in its caller\'s turns')

    def add_dialogue(self, dialogue: str, turns: list[tuple[Element, list[Piece] | None]]) -> None:
        # What is recognised between the caller's turns is the wizard's voice or noise.
        self.corpus.masks.append(Segment(dialogue, None, 0.0, math.inf))
        for number, (element, pieces) in enumerate(turns, 1):
            name = f"{dialogue}-{number}"
            if name in self.corpus.segments:
                raise self.error(element, f"belongs to dialogue {dialogue}, which has been read already")
            times = self.attribute(element, "startTime"), self.attribute(element, "endTime")
            with located(self.place(element)):
                self.corpus.segments[name] = read_segment(dialogue, None, *times)
            if pieces is None:
                self.notes["turn(s) have no out-of-context annotation, and are unlabelled"] += 1
            spoken = _transcript(element) if pieces is None else pieces
            text, concepts = join_pieces(
                Piece(_UNSPOKEN.sub("*", words), concept) for words, concept in spoken
            )
            if _UTF8_AS_LATIN1.search(text):
                raise self.error(element, 'is in UTF-8: say so with encoding="UTF-8" on the first line')
            labels = None if pieces is None else concepts
            self.corpus.turns.append(Turn(name, dialogue, reference=text, concepts=labels))

    def speaker(self, turn: Element) -> str:
        if not (speaker := turn.get("speaker", "").strip()):
            self.notes["turn(s) name no speaker, and are left out"] += 1
        return speaker

    def nested(self, turn: Element) -> list[Piece] | None:
        annotations = [
            each
            for each in turn.iter("semAnnotation")
            if self.attribute(each, "withContext").lower() == "false"
        ]
        if not annotations:
            return None
        if annotations[1:]:
            self.notes["turn(s) have several out-of-context annotations, of which the first is read"] += 1
        pieces, sems = [], list(annotations[0].iter("sem"))
        for sem in sems:
            if transcriptions := list(sem.iter("transcription")):
                pieces.append(Piece(" ".join(map(_words, transcriptions)), self.concept(sem)))
            else:
                self.notes["<sem> element(s) hold no <transcription>, and are left out"] += 1
        if not sems and _words(annotations[0]).strip():
            raise self.error(annotations[0], "holds words but no <sem>")
        return pieces

    def callers(self, root: Element) -> Iterator[Element]:
        names = (each for each in root.iter("Speaker") if each.get("name", "").strip().startswith("s"))
        caller = next((self.attribute(each, "id") for each in names), None)
        for turn in root.iter("Turn"):
            speakers = turn.get("speaker", "").split()
            if speakers == [caller]:
                yield turn
            elif caller in speakers:
                self.notes["turn(s) in which both sides speak at once are left out"] += 1

    def flat(self, turn: Element) -> list[Piece]:
        pieces = [Piece(turn.text or "")]
        for marker in turn:
            if len(marker) or (marker.text or "").strip():
                raise self.error(marker, "should be an empty marker between words")
            if marker.tag in ("SemDebut", "SemFin"):
                pieces.append(Piece("", self.concept(marker) if marker.tag == "SemDebut" else None))
            pieces[-1] = pieces[-1]._replace(text=f"{pieces[-1].text} {marker.tail or ''}")
        return pieces

    def concept(self, element: Element) -> Concept | None:
        name = self.attribute(element, "concept")
        if name == "null":
            return None
        value, mode, specifier = (
            next((found for key in keys if (found := element.get(key, "").strip()) not in ("", "null")), None)
            for keys in (("value", "valeur"), ("mode",), ("specif",))
        )
        if value is None:
            self.notes['concept(s) have no "value" or "valeur", and take their words as one'] += 1
        return Concept(name, value or "", mode=mode, specifier=specifier)

    def attribute(self, element: Element, name: str) -> str:
        if not (value := element.get(name, "").strip()):
            raise self.error(element, f'has no attribute "{name}"')
        return value

    def place(self, element: Element) -> str:
        return place(self.path, int(element.attrib[_LINE]))

    def error(self, element: Element, cause: str) -> InputError:
        return InputError(f"{self.place(element)}: <{element.tag}> {cause}")


def _words(element: Element) -> str:
    return " ".join(element.itertext())


def _transcript(turn: Element) -> list[Piece]:
    """The words of a turn that may hold them several times, once in each annotation."""
    holders = turn.findall("transcription") or turn.findall(".//semAnnotation") or [turn]
    return [Piece(_words(holders[0]))]

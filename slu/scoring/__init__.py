"""Error rates, confidence measures, significance and the report."""

from slu.scoring.protocol import Protocol
from slu.scoring.scores import Scores, score, score_in_order

__all__ = ["Protocol", "Scores", "score", "score_in_order"]

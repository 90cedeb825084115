"""Error rates, confidence measures, significance and the report."""

from slu.scoring.protocol import Protocol
from slu.scoring.scorer import score, score_own_parses
from slu.scoring.scores import Scores

__all__ = ["Protocol", "Scores", "score", "score_own_parses"]

"""What a screening finds about one candidate, who is assessed alone."""

from decision_arena.domain.base import Data
from decision_arena.domain.case import CaseFile
from decision_arena.domain.evaluation import Evaluation


class Assessment(Data):
    case: CaseFile
    """Its one option is the candidate. In the run that reads the job's requirements it has none."""
    evaluation: Evaluation
    fingerprint: str = ""
    """A hash of the CV's redacted text."""

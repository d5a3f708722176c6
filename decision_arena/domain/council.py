"""What a council records: its members, the paths that they hold, and its summary."""

from decision_arena.domain.base import Data
from decision_arena.domain.debate import Claim

FEWEST_MEMBERS, MOST_MEMBERS = 2, 8


class Setup(Data):
    rounds: int = 3
    """After this many the default is to converge. The user may ask for more."""
    cap: int = 6
    """The most members that the chair may propose."""
    yes: bool = False
    """Every question takes its default."""
    continues: str | None = None
    """The run whose summary this council starts from."""
    earlier: str = ""
    """That summary. It is no part of the material, so that what members once said cannot be quoted as a source."""


class Card(Data):
    name: str
    title: str
    value: str
    """What the member puts first."""
    stance: str
    concern: str
    manner: str
    catchphrase: str
    lens: str
    friction: str = ""
    """The clash that nobody before them in the roster brings."""
    outsider: bool = False


class Change(Data):
    member: str
    before: str
    after: str
    reason: str
    by: str | None = None
    """A claim's id, or `user`. Only a first speech may have neither."""


class Argument(Data):
    member: str
    claim: Claim


class Finding(Data):
    """The chair's sentence, and the members whose claims it rests on."""

    text: str
    members: list[str]
    claims: list[str]


class Disagreement(Data):
    question: str
    sides: list[Argument]
    breaker: str
    """What would break the deadlock."""


class Route(Data):
    text: str
    supporters: list[str]
    risks: list[str]


class Voice(Data):
    card: Card
    main_point: str
    """In the member's own words. Empty for one who never spoke."""
    dropped: bool = False


class Summary(Data):
    """It has no place for a verdict."""

    rounds: int
    restated: str
    tensions: list[str]
    consensus: list[Finding]
    disagreements: list[Disagreement]
    insights: list[Finding]
    paths: list[Route]
    flags: list[Finding]
    voices: list[Voice]
    changes: list[Change]
    settled: list[str]
    undecided: list[str]
    untested: bool
    """It ended on an agreement that nobody had been made to dispute."""
    unheard: list[str]
    """Members who were called on, and gave no usable speech."""

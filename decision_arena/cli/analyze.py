"""`analyze`."""

from pathlib import Path

import click

from decision_arena.cli.terminal import PATH, print_json
from decision_arena.errors import speaking
from decision_arena.wording import Lang, language_of


@click.command()
@click.argument("kind")
@click.argument("file", type=PATH, metavar="FILE.json")
@click.option("--lang", type=click.Choice(["zh", "en"], case_sensitive=False), help="Of advice and messages.")
@click.option("--json", is_flag=True, expose_value=False, hidden=True)
def analyze(kind: str, file: Path, lang: Lang | None) -> None:
    """Compute a game, a split or a behavioural model, and print JSON. No model takes part.

    \b
    KIND is one of:
      nash, dominance, fictitious-play, tree, beliefs, signalling, persuasion,
      repeated, bargaining, shapley, prospect, fourfold, framing, satisficing,
      anchoring, availability, representativeness, fast-slow, attention, nudges

    \b
    bargaining  {"discounts": [0.9, 0.85]}
    shapley     {"players": ["A", "B"], "values": {"A": 1, "B": 1, "A,B": 3}}
    nash        {"row": [[-2, 4], [0, 1]], "column": [[-2, 0], [4, 1]]}

    references/analysis.md has an example of every kind.
    """
    from decision_arena.analysis import problems
    from decision_arena.analysis.problems.inputs import read_json

    with speaking(lang):
        problem, content = problems.kind_named(kind), read_json(file)
        print_json(problems.analyze(problem, content, lang or language_of(str(content.get("option", "")))))

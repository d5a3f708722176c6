import json

from click.testing import CliRunner

from decision_arena.cli import arena
from tests.standin import Reader, answer
from tests.standins.debate import task_of

TOPICS = {"en": "We should move to a four-day week", "zh": "公司应当实行每周四天工作制"}


def command(*arguments):
    return CliRunner().invoke(arena, list(map(str, arguments)), catch_exceptions=False)


def debate(*arguments, code=0):
    done = command("debate", *arguments)
    assert done.exit_code == code, done.output
    return done.output


def standing():
    return json.loads(command("debate", "status", "--json").stdout)


def prepare(*paths, lang="en", rounds=1, judge=False, voters=()):
    debate("init", TOPICS[lang], *paths)
    for role, name in [("pros", "Ada"), ("cons", "Ben"), ("host", "Cy"), *[("judge", "Di")] * judge]:
        debate("add", role, name)
    for name in voters:
        debate("add", "voter", name)
    debate("set", "rounds", rounds)


def remarks():
    return json.loads(command("records", "last", "--json").stdout)


def task(prompt):
    return task_of(Reader(prompt))


def prompts(standin, wanted):
    return [call.prompt for call in standin.calls if task(call.prompt) == wanted]


def altering(wanted, change):
    """The stand-in's replies, with those to one task passed through `change(reply, prompt)`."""

    def reply(prompt):
        usual = answer(prompt)
        return json.dumps(change(json.loads(usual), prompt)) if task(prompt) == wanted else usual

    return reply


def voting(pros, reason="The stronger case."):
    return altering("ballot", lambda *_: {"reason": reason, "pros": pros, "cons": 3 - pros})

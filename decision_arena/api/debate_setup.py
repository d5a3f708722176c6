"""Who takes part in a debate and how it is held, as `add` and `set` build it up. Every change gives a new set-up."""

import re
import unicodedata
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError, model_validator

from decision_arena.domain.ballots import ROUNDS, SIDES, SPONSOR_WORDS, Rules, Voter
from decision_arena.domain.text import fold, one_line
from decision_arena.errors import UsageError
from decision_arena.settings import ACCOUNT_NAME, Kind, Role, Service, Strict
from decision_arena.wording import Lang, Words, tr, words

Seat = Literal["pros", "cons", "host", "judge"]

REQUIRED = ("pros", "cons", "host")
MOST_NAME, MOST_PROMPT, MOST_VOTERS = 80, 2000, 100

_ROLES = {name: name for name in (*REQUIRED, "judge", "voter")} | {"pro": "pros", "con": "cons", "voters": "voter"}
_ROLES |= {"正方": "pros", "反方": "cons", "主持": "host", "主持人": "host", "评委": "judge", "裁判": "judge"}
_ROLES |= {"投票人": "voter", "投票者": "voter"}
_KINDS: dict[str, Kind] = {"pros": "advocate", "cons": "opponent", "host": "secretary"}
_CLEAR = ("clear", "none", "无")
_SWITCH = dict.fromkeys(("true", "on", "yes", "1", "是", "开"), True)
_SWITCH |= dict.fromkeys(("false", "off", "no", "0", "否", "关"), False)
_EFFORTS = {"低": "low", "中": "medium", "高": "high", "无": "none"}
_EFFORTS |= {word: "medium" if on else "none" for word, on in _SWITCH.items()}
_FIELDS = {"model": "model", "thinking": "reasoning_effort", "timeout": "timeout"}

Name = Annotated[str, Field(min_length=1, max_length=MOST_NAME)]


class _Tuning(Service):
    model: Annotated[str, Field(min_length=1, max_length=200)] | None = None
    timeout: Annotated[float, Field(gt=0, le=86_400)] | None = None


class Setup(Strict):
    seats: dict[Seat, Name] = {}
    voters: list[Name] = Field([], max_length=MOST_VOTERS)
    rounds: int = Field(len(ROUNDS), ge=1, le=len(ROUNDS))
    autonext: bool = True
    prompt: str = Field("", max_length=MOST_PROMPT)
    services: dict[str, dict[Literal["model", "reasoning_effort", "timeout"], str | float]] = {}
    """By role, or by an added voter's name. It can hold no address and no key, so a chat cannot redirect a request."""
    accounts: dict[Seat, Annotated[str, Field(pattern=f"^{ACCOUNT_NAME}$")]] = {}
    """The chat account that a role's speeches are sent from, by its name."""

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        """For a file that was edited by hand."""
        for service in self.services.values():
            _Tuning.model_validate(service)
        if len(set(map(fold, self.names))) < len(self.names):
            raise ValueError("no one may hold two roles")
        return self

    @property
    def names(self) -> list[str]:
        return [*self.seats.values(), *self.voters]

    @property
    def missing(self) -> list[str]:
        return [role for role in REQUIRED if role not in self.seats]

    def role_of(self, name: str) -> str | None:
        held = [*self.seats.items(), *(("voter", voter) for voter in self.voters)]
        return next((role for role, holder in held if fold(holder) == fold(name)), None)

    def added(self, role: str, name: str) -> Self:
        """A role that only one may hold passes to the new name."""
        role, name = role_named(role), one_line(name)
        if not fold(name) or len(name) > MOST_NAME:
            raise UsageError("debate.bad_name", most=MOST_NAME)
        # `set` takes a name or a role, so a name may be a role's word only where both mean the same seat.
        meant = _ROLES.get(fold(name))
        if fold(name) in SPONSOR_WORDS or meant == "voter" or meant not in (None, role):
            raise UsageError("debate.reserved_name", name=name)
        if held := self.role_of(name):
            raise UsageError("debate.two_roles", name=name, role=role_words(held))
        if role != "voter":
            return self._with(seats=self.model_dump()["seats"] | {role: name})
        if len(self.voters) >= MOST_VOTERS:
            raise UsageError("debate.many_voters", most=MOST_VOTERS)
        return self._with(voters=[*self.voters, name])

    def removed(self, name: str) -> Self:
        if self.role_of(name) is None:
            raise UsageError("debate.no_such_name", name=one_line(name))
        gone = next(each for each in self.names if fold(each) == fold(name))
        return self._with(
            seats={role: holder for role, holder in self.seats.items() if holder != gone},
            voters=[voter for voter in self.voters if voter != gone],
            services={key: service for key, service in self.services.items() if key in _ROLES or key != gone},
        )

    def changed(self, key: str, value: str) -> Self:
        value, word = one_line(value), one_line(unicodedata.normalize("NFKC", value)).casefold()
        holder, _, field = one_line(key).rpartition(".")
        field = fold(field)
        if field not in ((*_FIELDS, "accountid") if holder else ("rounds", "autonext", "prompt")):
            raise UsageError("debate.unknown_key", key=one_line(key))
        try:
            if field == "accountid":
                accounts = self.model_dump()["accounts"] | {self._holder(holder): None if word in _CLEAR else value}
                return self._with(accounts={seat: name for seat, name in accounts.items() if name is not None})
            if holder:
                return self._served(self._holder(holder), field, value, word)
            read = {
                "rounds": word.removesuffix("轮"),
                "autonext": _SWITCH.get(word),
                "prompt": "" if word in _CLEAR else value or None,
            }
            return self._with(**{field: read[field]})
        except ValidationError:
            raise UsageError(f"debate.bad_{field}", most=MOST_PROMPT) from None

    def service_of(self, seat: str, name: str) -> dict[str, Any]:
        """What is set for one voter outranks what is set for all."""
        keys = ("voter", name) if seat.startswith("voter") else (seat,)
        return {field: value for key in keys for field, value in self.services.get(key, {}).items()}

    def electorate(self, sponsor: str) -> list[Voter]:
        voters = [Voter(seat="sponsor", name=sponsor, person=True)]
        voters += [Voter(seat=s, name=self.seats[s], person=False) for s in ("host", "judge") if s in self.seats]
        for number, name in enumerate(self.voters, 1):
            voters.append(Voter(seat=f"voter{number}", name=name, person="model" not in self.service_of("voter", name)))
        return voters

    def rules(self, sponsor: str) -> Rules:
        debaters = {side: self.seats[side] for side in SIDES}
        held = self.model_dump(include={"rounds", "autonext", "prompt"})
        return Rules(debaters=debaters, voters=self.electorate(sponsor), **held)

    def team(self, lang: Lang) -> list[Role]:
        """The seats that a model plays."""
        played: list[tuple[str, str]] = [(side, self.seats[side]) for side in SIDES]
        played += [(voter.seat, voter.name) for voter in self.electorate("") if not voter.person]
        team = []
        for seat, name in played:
            role = seat.rstrip("0123456789")
            title = tr(lang, "debate.title", role=role_words(role), name=name)
            duty = tr(lang, f"debate.duty_{role}") + tr(lang, "debate.persona", name=name)
            kind = _KINDS.get(role, "decision_maker")
            team.append(Role(name=seat, display=title, kind=kind, system_prompt=duty, **self.service_of(seat, name)))
        return team

    def _holder(self, said: str) -> str:
        if voter := next((each for each in self.voters if fold(each) == fold(said)), None):
            return voter
        return self.role_of(said) or role_named(said)

    def _served(self, holder: str, field: str, value: str, word: str) -> Self:
        service: dict[str, Any] = {k: v for k, v in self.services.get(holder, {}).items() if k != _FIELDS[field]}
        # For thinking, `none` is a level: it turns thinking off.
        if word not in (("clear",) if field == "thinking" else _CLEAR):
            read = {
                "model": value,
                "thinking": _EFFORTS.get(word, word),
                "timeout": re.sub(r" ?(s|秒)$", "", word),
            }
            service |= _Tuning.model_validate({_FIELDS[field]: read[field]}).model_dump(exclude_none=True)
        return self._with(services={key: each for key, each in (self.services | {holder: service}).items() if each})

    def _with(self, **changes: object) -> Self:
        return self.model_validate(self.model_dump() | changes)


def role_named(said: str) -> str:
    if fold(said) not in _ROLES:
        raise UsageError("debate.unknown_role", role=one_line(said))
    return _ROLES[fold(said)]


def role_words(role: str) -> Words:
    return words(f"debate.role_{role}")

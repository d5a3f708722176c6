"""The user's part: confirming the roster, making the calls that are theirs, and steering after each round."""

import re
from collections.abc import Sequence

from decision_arena.core.events import Answer, Command
from decision_arena.domain.council import FEWEST_MEMBERS, MOST_MEMBERS
from decision_arena.domain.text import fold, one_line
from decision_arena.errors import UsageError, WaitingError
from decision_arena.formats.council import roster
from decision_arena.formats.council.menu import Act, Choice, Menu, number_in
from decision_arena.formats.council.neutrality import check_neutral
from decision_arena.formats.council.replies import CallReply, ExplanationReply
from decision_arena.formats.council.room import Member, Room
from decision_arena.formats.council.summary import sum_up
from decision_arena.wording import listed


class Steering:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.skipped = False
        """The `skip` command was given, which means to converge."""
        self._asked = 0

    async def confirm_roster(self) -> None:
        room = self.room
        while True:
            names = listed(room.lang, [member.name for member in room.members])
            choices = [Choice("go", "", room.say("choice_start")), *self._choices("change", "drop", "more")]
            choice = await self._choose(Menu(room.lang, room.say("ask_roster", names=names), choices, "change"))
            if choice.act == "go":
                return
            if choice.act == "change":
                room.hear_user("roster", choice.text)
                await roster.revise(room, str(self._asked), choice.text)
            else:
                self._drop(choice.text)

    async def after_round(self, calls: Sequence[CallReply], *, circling: bool) -> bool:
        """Whether to hold another round."""
        room = self.room
        await self.gate(f"round/{room.round}/over")
        questions = [room.readable(call.question) for call in calls]
        room.undecided += questions
        for call, question in zip(calls, questions, strict=True):
            if self.skipped or await self._put(call, question) == "converge":
                return False
        while not self.skipped:
            choice = await self._choose(self._round_menu(circling))
            await self._act(choice)
            if choice.act not in ("settle", "drop"):
                return choice.act != "converge"
        return False

    async def gate(self, key: str, *, pause: bool = False) -> None:
        """A pause, asked for here or from another terminal, first gives an interim summary."""
        run, interim = self.room.run, f"interim/{key}"
        is_due = pause or run.journal.get(interim) is not None
        if is_due:
            await sum_up(self.room, interim, "interim")
        if pause:
            run.journal.append(f"command/{key}", "command", Command(order="pause").model_dump(mode="json"))
        try:
            self.skipped |= "skip" in run.gate(key).orders
        except WaitingError:
            if self.room.claims and not is_due:
                await sum_up(self.room, interim, "interim")
            raise

    async def _put(self, call: CallReply, question: str) -> Act:
        """The default leaves it open: `--yes` never decides for the user."""
        room = self.room
        # An option that is a bare number is put in quotes, so that it cannot be taken for a choice's number.
        texts = map(room.readable, call.options)
        options = [Choice("settle", t, t if number_in(t) is None else room.say("quoted", text=t)) for t in texts]
        choices, heading = [*options, *self._choices("leave", "more")], room.say("ask_call", question=question)
        menu = Menu(room.lang, heading, choices, "settle", ["instruct", "drop", "converge", "pause"])
        while (choice := await self._choose(menu)).act in ("instruct", "drop"):
            await self._act(choice)
        if choice.act == "settle":
            room.undecided.remove(question)
            await self._act(Choice("settle", room.say("call_made", question=question, answer=choice.text)))
        return choice.act

    def _round_menu(self, circling: bool) -> Menu:
        room = self.room
        rest = self._choices("instruct", "settle", "drop", "pause", "more")
        widening: list[Act] = ["turn", "expand"] if len(room.present) < MOST_MEMBERS else ["turn"]
        if circling:
            heading, first = room.say("ask_circling"), self._choices("converge", *widening, "go")
        elif room.round >= room.setup.rounds:
            heading, first = room.say("ask_last", round=room.round), self._choices("converge", "go")
        else:
            heading = room.say("ask_round", round=room.round, rounds=room.setup.rounds)
            first = self._choices("go", "converge")
        return Menu(room.lang, heading, [*first, *rest], "instruct", widening)

    async def _act(self, choice: Choice) -> None:
        room = self.room
        match choice.act:
            case "settle":
                room.settled.append(choice.text)
                room.hear_user("settle", choice.text)
            case "instruct" | "turn":
                text = room.say("turn_to", angle=choice.text or room.elsewhere) if choice.act == "turn" else choice.text
                room.instructions.append(text)
                room.hear_user("instruct", text)
            case "drop":
                self._drop(choice.text)
            case "expand":
                await roster.recruit(room, str(self._asked), choice.text)

    def _drop(self, text: str) -> None:
        room, leaving = self.room, self._members_in(text)
        for member in leaving:
            member.dropped = True
        if not room.round:
            room.members = room.present
        room.hear_user("drop", room.say("dropped", names=listed(room.lang, [member.name for member in leaving])))

    async def _choose(self, menu: Menu) -> Choice:
        """Asks until there is something to act on. Explaining and pausing come back to the same question."""
        shown = menu
        while True:
            choice = self._ask(shown)
            if choice.act == "more":
                await self._explain(shown, choice.text)
            elif choice.act == "pause":
                await self.gate(f"pause/{self._asked}", pause=True)
            elif choice.act == "back":
                shown = menu
            elif choice.act in ("change", "instruct", "settle", "drop") and not choice.text:
                shown = self._follow_up(choice.act)
            else:
                return choice

    def _ask(self, menu: Menu) -> Choice:
        def read(answer: Answer) -> Choice:
            choice = menu.read(answer.text)
            if choice.act != "drop":
                return choice
            leaving = self._members_in(choice.text)
            if choice.text and not leaving:
                if menu.free in ("change", "settle"):  # such as "drop Ann and add a lawyer", or "drop the old system"
                    return Choice(menu.free, one_line(answer.text))
                names = listed(self.room.lang, [member.name for member in self.room.present])
                raise UsageError("council.no_such_member", text=choice.text, names=names)
            if len(self.room.present) - max(len(leaving), 1) < FEWEST_MEMBERS:
                raise UsageError("council.too_few", fewest=FEWEST_MEMBERS)
            return choice

        self._asked += 1
        default = menu.default.label if self.room.setup.yes else None
        return self.room.run.ask(f"council/{self._asked}", menu.question, read, default)

    def _follow_up(self, act: Act) -> Menu:
        room = self.room
        members = [Choice("drop", m.name, m.role.title(room.lang)) for m in room.present] if act == "drop" else []
        unlisted: list[Act] = ["converge", "pause"] if room.round else []
        return Menu(room.lang, room.say(f"ask_{act}"), [*members, *self._choices("back", "more")], act, unlisted)

    async def _explain(self, menu: Menu, wish: str) -> None:
        def check(reply: ExplanationReply) -> None:
            check_neutral([reply.text])

        room = self.room
        reply = await room.consult(f"more/{self._asked}", "more", ExplanationReply, check, menu=menu, wish=wish)
        room.announce(room.say("stage_more"), map(room.readable, reply.text.split("\n")), aside=True)

    def _members_in(self, text: str) -> Sequence[Member]:
        """By name, title, place in the roster, or a part that fits only one. Empty unless every one is clear."""
        present = self.room.present

        def meant(said: str) -> Member | None:
            if member := self.room.named(said):
                return member
            if (number := number_in(said)) is not None:
                return present[number - 1] if 1 <= number <= len(present) else None
            part = fold(said).rstrip(".!吧")
            fits = [m for m in present if len(part) > 1 and part in fold(m.role.title(self.room.lang))]
            return fits[0] if len(fits) == 1 else None

        found = [meant(text)] if meant(text) else [meant(part) for part in re.split(r"[,，、和]| and ", text)]
        return list(dict.fromkeys(filter(None, found))) if all(found) else []

    def _choices(self, *acts: Act) -> list[Choice]:
        return [Choice(act, "", self.room.say(f"choice_{act}", angle=self.room.elsewhere)) for act in acts]

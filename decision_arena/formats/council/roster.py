"""Who sits on the council. The chair proposes, and code merges the alike, holds the cap and keeps an outsider."""

from collections.abc import Collection, Sequence

from decision_arena.domain.council import FEWEST_MEMBERS, MOST_MEMBERS, Card
from decision_arena.domain.council_outline import Item, as_text, card_item
from decision_arena.domain.text import dice, fold, one_line
from decision_arena.formats.council.neutrality import check_neutral
from decision_arena.formats.council.replies import CardReply, RosterReply
from decision_arena.formats.council.room import Member, Room

_FEWEST_PROPOSED = 3


async def propose(room: Room) -> None:
    def check(reply: RosterReply) -> None:
        _check_roster(reply)
        kept, _ = _thinned(room, reply.members)
        if len(kept) < _FEWEST_PROPOSED:
            raise ValueError(f"give at least {_FEWEST_PROPOSED} members who differ in `value` and each add `friction`")
        if not any(card.outsider for card in kept):
            raise ValueError("one member, with a `value` and `friction` of their own, must be an unexpected `outsider`")
        if len({card.path for card in kept}) < 2:
            raise ValueError("the members all lean to one path; seat someone who would take another")

    reply = await room.consult("roster", "roster", RosterReply, check, wish=None, cap=room.setup.cap)
    _install(room, reply, *_thinned(room, reply.members))


async def revise(room: Room, key: str, wish: str) -> None:
    """The user's wish outranks the chair's rules, so nobody is merged here."""

    def check(reply: RosterReply) -> None:
        _check_roster(reply)
        if not FEWEST_MEMBERS <= len(reply.members) <= MOST_MEMBERS:
            raise ValueError(f"a council has {FEWEST_MEMBERS} to {MOST_MEMBERS} members")

    reply = await room.consult(f"roster/{key}", "roster", RosterReply, check, wish=wish, cap=MOST_MEMBERS)
    _install(room, reply, reply.members, [])


async def recruit(room: Room, key: str, wish: str) -> Member:
    def check(reply: CardReply) -> None:
        _check_cards([reply], room.paths, [member.name for member in room.members])
        if not reply.friction or any(_alike(room, reply, member.card) for member in room.present):
            raise ValueError("the newcomer needs a `value` and `friction` that no member has")

    reply = await room.consult(f"recruit/{key}", "recruit", CardReply, check, wish=wish)
    member = room.seat(_card(room, reply), reply.path)
    text = as_text({room.say("part_newcomer"): [card_item(member.card, room.lang)]}, room.lang)
    room.announce(room.say("stage_roster"), [text], aside=True)
    return member


def _check_roster(reply: RosterReply) -> None:
    if len({fold(path) for path in reply.paths}) < len(reply.paths):
        raise ValueError("a path is listed twice")
    _check_cards(reply.members, [f"path{number}" for number in range(1, len(reply.paths) + 1)], [])
    check_neutral([reply.restated, *reply.tensions])


def _check_cards(cards: Sequence[CardReply], paths: Collection[str], taken: list[str]) -> None:
    names = [fold(name) for name in (*taken, *(card.name for card in cards))]
    if len(set(names)) < len(names) or not all(names):
        raise ValueError("each member needs a name of their own")
    if any(card.path not in paths for card in cards):
        raise ValueError(f"a member's `path` must be one of {', '.join(paths)}")


def _alike(room: Room, one: CardReply, other: CardReply | Card) -> bool:
    """Titles do not count."""
    pairs = [(one.value, other.value), (one.stance + one.concern, other.stance + other.concern)]
    return any(dice(*pair) >= room.meeting.settings.echo_threshold for pair in pairs)


def _thinned(room: Room, cards: Sequence[CardReply]) -> tuple[list[CardReply], list[str]]:
    """Those who stay, and a sentence on each who does not."""
    kept: list[CardReply] = []
    why: list[str] = []
    for card in cards:
        if twin := next((other for other in kept if _alike(room, card, other)), None):
            why.append(room.say("merged", name=card.name, twin=twin.name))
        elif kept and not card.friction:
            why.append(room.say("no_friction", name=card.name))
        else:
            kept.append(card)
    outsider = next((card for card in kept if card.outsider), None)
    while len(kept) > room.setup.cap:
        last = next(card for card in reversed(kept) if card is not outsider)
        kept.remove(last)
        why.append(room.say("over_cap", name=last.name, cap=room.setup.cap))
    return kept, why


def _card(room: Room, reply: CardReply) -> Card:
    fields = reply.model_dump(exclude={"path", "outsider"})
    return Card(outsider=reply.outsider, **{k: one_line(room.without_path_ids(text)) for k, text in fields.items()})


def _install(room: Room, reply: RosterReply, cards: Sequence[CardReply], left_out: list[str]) -> None:
    room.paths, room.members = {}, []
    for path in reply.paths:
        room.path_for(path)
    room.restated, room.tensions = room.readable(reply.restated), [room.readable(text) for text in reply.tensions]
    for card in cards:
        room.seat(_card(room, card), card.path)
    parts = {
        room.say("part_tensions"): [Item(text) for text in room.tensions],
        room.say("part_open_paths"): [Item(text) for text in room.paths.values()],
        room.say("part_members"): [card_item(member.card, room.lang) for member in room.members],
    }
    lines = [room.restated, as_text(parts, room.lang), room.readable(reply.remark), *left_out]
    room.announce(room.say("stage_roster"), lines, aside=True)

"""What the pages are told. Each item is encoded once, however many pages it goes to."""

from collections.abc import Sequence

from demine.app.registry import encode
from demine.relatives.vines import folk, ground, world
from demine.relatives.vines.folk import Errand, Event, Gardener
from demine.relatives.vines.ground import Chunk
from demine.storage.fields import Account

TURN_SECONDS = 0.5
MOST_RANKED = 40
MOST_CHUNKS_ACROSS = 9

RULES = {
    "side": ground.SIDE,
    "most_across": MOST_CHUNKS_ACROSS,
    "turn_ms": round(1000 * TURN_SECONDS),
    "flag_price": world.FLAG_PRICE,
    "root_price": world.ROOT_PRICE,
    "most_flags": folk.MOST_FLAGS,
    "inspecting_turns": world.INSPECTING_TURNS,
    "finding_turns": world.FINDING_TURNS,
}


def _encode(value: object) -> str:
    return encode(value).decode()


def chunk(key: Chunk, cells: bytes | bytearray | None, errands: Sequence[Errand]) -> str:
    """Without cells, the chunk is all covered."""
    walks = _encode([_errand(errand) for errand in errands]) if errands else "[]"
    shown = ground.visible(cells or b"")
    return f'{{"is":"chunk","x":{key[0]},"y":{key[1]},"cells":"{shown}","errands":{walks}}}'


def _errand(errand: Errand) -> dict[str, object]:
    return {
        "spot": errand.spot,
        "owner": errand.owner,
        "started": errand.started,
        "farmer": errand.farmer,
        "rabbit": errand.rabbit,
        "threatened": errand.rabbit_wins,
    }


def event(event: Event) -> str:
    x, y = event.spot
    details = f'"spot":[{x},{y}],"player":{event.player},"amount":{event.amount}'
    return f'{{"is":"event","kind":"{event.kind}",{details}}}'


def person(account: Account) -> str:
    player = account.gardener
    return f'{{"is":"person","id":{player.id},"name":{_encode(account.name)},"spot":[{player.x},{player.y}]}}'


def gone(player: Gardener) -> str:
    return f'{{"is":"gone","id":{player.id}}}'


def me(account: Account) -> str:
    player = account.gardener
    return _encode(
        {
            "is": "me",
            "id": player.id,
            "name": account.name,
            "points": player.points,
            "level": player.level,
            "flags": player.flags,
            "roots": player.roots,
            "spot": player.spot,
            "inspecting_until": player.inspecting_until,
        }
    )


def scoreboard(accounts: Sequence[Account]) -> str:
    leaders = sorted(accounts, key=lambda one: (-one.gardener.points, one.gardener.id))[:MOST_RANKED]
    rows = [
        {"id": one.gardener.id, "name": one.name, "points": one.gardener.points, "spot": one.gardener.spot}
        for one in leaders
    ]
    return _encode({"is": "scoreboard", "players": len(accounts), "rows": rows})

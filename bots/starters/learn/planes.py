"""What the network sees, in training and in a match alike: the board as planes of numbers from 0 to 1."""
import numpy as np

from kit import BLOCKING, BOMB, BREAKABLE, DEAD, FUSE_TURNS, POWER_UPS, SOLID, WALKS, Forecast, Move

PLANES = ("solid", "breakable", "hidden power-up", "power-up", "bomb", "fire soon", "doomed wall", "opponent",
          "nearer to loot", "my blast would break it", "bomb in hand")


def observe(state, seat, radius):
    """The planes of a square around the player, and for each of the six moves whether it is possible and survivable."""
    me, forecast = state.players[seat], Forecast(state)
    # Whatever lies off the board is taken from its solid border.
    around = np.arange(-radius, radius + 1)
    xs = np.minimum(np.maximum(state.x_of(me.cell) + around, -1), state.width)
    ys = np.minimum(np.maximum(state.y_of(me.cell) + around, -1), state.height)
    view = state.cell_at(xs[None, :], ys[:, None])

    def plane_of(values):
        plane = np.zeros(len(state.cells))
        plane[list(values)] = list(values.values()) if isinstance(values, dict) else 1
        return plane[view]

    flags = np.frombuffer(state.cells, np.uint8)[view]
    wall, power_up = flags & BREAKABLE > 0, flags & POWER_UPS > 0
    fire = plane_of({cell: 1 - (forecast.turns_until_fire(cell) - 1) / FUSE_TURNS
                     for cell in view.ravel().tolist() if forecast.burning[cell]})
    planes = np.array([
        flags & SOLID > 0,
        wall,
        wall & power_up,
        ~wall & power_up,
        flags & BOMB > 0,
        fire * ~wall,
        fire * wall,
        plane_of([other.cell for other in state.players if other is not me and other.status != DEAD]),
        plane_of(way_to_loot(state, forecast, me.cell)),
        plane_of(state.blast(me.cell, me.range)) * wall * (fire == 0),
        np.full(view.shape, me.bombs_in_hand > 0),
    ], np.float32)
    return planes, safe_moves(state, forecast, seat)


def way_to_loot(state, forecast, start):
    """The cells of a shortest walk to a power-up, or to a wall that no bomb is about to break."""
    came_from, queue = {start: None}, [start]
    for cell in queue:
        flags = state.cells[cell]
        if flags & POWER_UPS or flags & BREAKABLE and not forecast.burning[cell]:
            way = []
            while cell != start:
                way.append(cell)
                cell = came_from[cell]
            return way
        if cell == start or not flags & BLOCKING:
            for offset in state.offsets[1:5]:
                if cell + offset not in came_from:
                    came_from[cell + offset] = cell
                    queue.append(cell + offset)
    return []


def safe_moves(state, forecast, seat):
    me = state.players[seat]
    ends = [state.destination(me.cell, walk) for walk in WALKS]
    safe = [forecast.is_survivable(end) and (walk == Move.STAY or end != me.cell) for walk, end in zip(WALKS, ends)]
    can_bomb = safe[Move.STAY] and me.bombs_in_hand > 0 and not state.cells[me.cell] & BOMB
    if can_bomb:
        armed = state.copy()
        armed.step([Move.BOMB if other == seat else Move.STAY for other in range(len(state.players))])
        after = Forecast(armed)
        can_bomb = any(after.is_survivable(armed.destination(me.cell, walk)) for walk in WALKS)
    return np.array(safe + [can_bomb] if any(safe) else [True] * 6)

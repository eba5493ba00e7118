import java.io.IOException;
import java.util.*;

/**
 * A blastdeck bot that searches. It tries every line of its own moves a few turns deep, and plays the best first move.
 * To make it stronger: search deeper, expect the others to drop bombs, set traps, or race them to the power-ups.
 * The rules of the game are in Kit.java.
 */
public class MyBot {
    // What is left of a gain that comes one turn later. Try: blastdeck tune MyBot --param PATIENCE=0.9:0.5..1
    static final double PATIENCE = Double.parseDouble(System.getenv().getOrDefault("PATIENCE", "0.9"));
    static final int DEPTH = 2, CELLS_EXPLORED = 120;
    // What things are worth to the search.
    static final int WIN = 1000, WALL = 10, POWER_UP = 50, HIDDEN_POWER_UP = 30;
    static final int BOMB_COST = 1; // a bomb that hits nothing is better kept

    static class Choice {
        final Kit.Move move;
        final double worth;

        Choice(Kit.Move move, double worth) {
            this.move = move;
            this.worth = worth;
        }
    }

    /** The walls that a bomb would break, less those that another bomb is about to. */
    static int worthOfBomb(Kit.State state, Kit.Forecast forecast, int origin, int range) {
        int worth = 0;
        for (Kit.Move way : Kit.DIRECTIONS) {
            int cell = origin + state.offsetOf(way);
            for (int left = range; left > 1 && !state.has(cell, Kit.SOLID | Kit.BREAKABLE); left--) cell += state.offsetOf(way);
            if (!state.has(cell, Kit.BREAKABLE) || forecast.burning[cell] != 0) continue;
            worth += WALL + (state.has(cell, Kit.POWER_UPS) ? HIDDEN_POWER_UP : 0);
        }
        return worth;
    }

    /** Where the search stops, we guess at what is to come: the best power-up or place for a bomb that we can walk to. */
    static double prospects(Kit.State state, Kit.Forecast forecast, Kit.Player me) {
        Map<Integer, Double> shares = new HashMap<>(); // by cell: what is left of a gain there
        shares.put(me.cell, PATIENCE);
        double best = 0;
        for (Deque<Integer> queue = new ArrayDeque<>(shares.keySet()); !queue.isEmpty(); ) {
            int cell = queue.remove();
            int bomb = worthOfBomb(state, forecast, cell, me.range);
            best = Math.max(best, shares.get(cell) * (state.has(cell, Kit.POWER_UPS) ? POWER_UP + bomb : bomb));
            for (Kit.Move walk : Kit.WALKS) {
                int next = state.destination(cell, walk);
                if (shares.containsKey(next) || shares.size() == CELLS_EXPLORED) continue;
                shares.put(next, shares.get(cell) * PATIENCE);
                queue.add(next);
            }
        }
        return best;
    }

    /** What we expect of a player: a walk that they can survive, onto a power-up if there is one. */
    static Optional<Kit.Move> likelyWalk(Kit.State state, Kit.Forecast forecast, Kit.Player player) {
        Kit.Move likely = null;
        for (Kit.Move walk : Kit.WALKS) {
            int end = state.destination(player.cell, walk);
            if (!forecast.isSurvivable(end)) continue;
            if (state.has(end, Kit.POWER_UPS)) return Optional.of(walk);
            if (likely == null) likely = walk;
        }
        return Optional.ofNullable(likely);
    }

    static Choice search(Kit.State state, int seat, int depth) {
        Kit.Player me = state.players[seat];
        Kit.Forecast forecast = new Kit.Forecast(state);
        if (depth == 0) {
            boolean isTrapped = !likelyWalk(state, forecast, me).isPresent();
            return new Choice(Kit.Move.STAY, isTrapped ? -WIN : prospects(state, forecast, me));
        }
        boolean canDrop = me.bombsInHand > 0 && !state.has(me.cell, Kit.BOMB);
        Kit.Move[] moves = new Kit.Move[state.players.length];
        Arrays.setAll(moves, other -> likelyWalk(state, forecast, state.players[other]).orElse(Kit.Move.STAY));
        Choice best = new Choice(Kit.Move.STAY, Double.NEGATIVE_INFINITY);
        for (Kit.Move move : EnumSet.range(Kit.Move.STAY, Kit.Move.BOMB)) {
            if (move == Kit.Move.BOMB ? !canDrop : move != Kit.Move.STAY && state.destination(me.cell, move) == me.cell) continue;
            Kit.State next = state.copy();
            moves[seat] = move;
            next.step(moves);

            int score = next.players[seat].score;
            double worth = score - me.score;
            if (move == Kit.Move.BOMB) worth += worthOfBomb(state, forecast, me.cell, me.range) - BOMB_COST;
            // The most points wins, dead or alive. So a leader can win by dying, when that ends the match.
            if (next.isOver()) worth = Arrays.stream(next.players).filter(player -> player.score >= score).count() == 1 ? WIN : -WIN;
            else if (!next.isAlive(seat)) worth = -WIN;
            else worth += PATIENCE * search(next, seat, depth - 1).worth;
            if (worth > best.worth) best = new Choice(move, worth);
        }
        return best;
    }

    static Kit.Move chooseMove(Kit.State state, int seat) {
        Choice best = search(state, seat, DEPTH);
        Kit.drawMark(state, state.destination(state.players[seat].cell, best.move), "green", "next");
        Kit.drawPlot("worth", Math.floor(best.worth));
        return best.move;
    }

    public static void main(String[] args) throws IOException {
        Kit.runBot(MyBot::chooseMove, "MyBot");
    }
}

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * The blastdeck kit for Java: the rules of the game, and the loop that talks to the referee.
 * Hand this file in with your bot. It needs only Java 8 or later.
 *
 *   Kit.runBot(strategy, name)        asks the strategy for a Move each turn
 *   state.copy(), state.step(moves)   try a turn
 *   new Kit.Forecast(state)           where the bombs will burn, and where you can survive
 *   Kit.drawMark, drawPath, drawHeat, drawPlot   draw on the dashboard
 */
public final class Kit {
    private Kit() {}

    public enum Move {
        STAY("STAY"), LEFT("MOVE LEFT"), RIGHT("MOVE RIGHT"), UP("MOVE UP"), DOWN("MOVE DOWN"), BOMB("DROP BOMB"),
        /** No answer: in step, it takes the player offline. */
        NONE("TIMEOUT");

        public final String words;

        Move(String words) {
            this.words = words;
        }
    }

    public enum Status { ALIVE, OFFLINE, DEAD }

    public static final Move[] WALKS = {Move.STAY, Move.LEFT, Move.RIGHT, Move.UP, Move.DOWN};
    public static final Move[] DIRECTIONS = {Move.LEFT, Move.RIGHT, Move.UP, Move.DOWN};

    /** The flags of a cell. A power-up flag beside BREAKABLE is what the wall hides. */
    public static final int BOMB_UP = 1, POWER_UP = 2, BREAKABLE = 4, SOLID = 8, BOMB = 16;
    public static final int POWER_UPS = BOMB_UP | POWER_UP, BLOCKING = BREAKABLE | SOLID | BOMB;
    public static final int WALL_POINTS = 10, POWER_UP_POINTS = 50, KILL_POINTS = 500;
    public static final int FUSE_TURNS = 8, FLARE_TURNS = 2;
    /** Above its flags, a cell holds the turn on which its flare is gone, so flares fade at no cost. */
    private static final int FLARE_SHIFT = 8, FLAGS = (1 << FLARE_SHIFT) - 1;

    public static final class Player {
        public String name;
        public Status status;
        /** The cell means nothing once the player is dead. */
        public int cell, score, bombsInHand, maxBombs, range;

        void copyFrom(Player source) {
            name = source.name;
            status = source.status;
            cell = source.cell;
            score = source.score;
            bombsInHand = source.bombsInHand;
            maxBombs = source.maxBombs;
            range = source.range;
        }
    }

    /** Its count is due - state.turn. owners has a bit for each owning seat, and is 0 when they are not known. */
    public static final class Bomb {
        public final int cell, due, range, owners;

        public Bomb(int cell, int due, int range, int owners) {
            this.cell = cell;
            this.due = due;
            this.range = range;
            this.owners = owners;
        }
    }

    /** A position. A cell is a number: an index into cells. The board has a solid border, so you need no bounds check. */
    public static final class State {
        /** The turn about to be played. */
        public int turn;
        public final int width, height;
        /** By cell: its flags. Test them with has. */
        public final int[] cells;
        /** By seat. */
        public final Player[] players;
        /** It holds bombs up to bombCount. */
        public final Bomb[] bombs;
        public int bombCount;

        private final int[] offsets;
        /** What the latest step's blasts covered, in pairs: a cell, and the owners of the blast. */
        private int[] hits = {};
        private int hitsEnd;

        private State(int width, int height, int seats) {
            this.width = width;
            this.height = height;
            cells = new int[(width + 1) * (height + 2)];
            players = new Player[seats];
            for (int seat = 0; seat < seats; seat++) players[seat] = new Player();
            bombs = new Bomb[seats * FUSE_TURNS]; // each player drops at most one a turn
            offsets = new int[] {0, -1, 1, -width - 1, width + 1, 0, 0};
        }

        public State copy() {
            return new State(width, height, players.length).copyFrom(this);
        }

        /** The fast copy, into a state of the same match. It allocates nothing. */
        public State copyFrom(State source) {
            turn = source.turn;
            bombCount = source.bombCount;
            System.arraycopy(source.cells, 0, cells, 0, cells.length);
            System.arraycopy(source.bombs, 0, bombs, 0, bombCount);
            for (int seat = 0; seat < players.length; seat++) players[seat].copyFrom(source.players[seat]);
            return this;
        }

        public int cellAt(int x, int y) {
            return (y + 1) * (width + 1) + x;
        }

        public int xOf(int cell) {
            return cell % (width + 1);
        }

        public int yOf(int cell) {
            return cell / (width + 1) - 1;
        }

        /** Whether a cell has any of these flags, as in has(cell, Kit.SOLID | Kit.BREAKABLE). */
        public boolean has(int cell, int flags) {
            return (cells[cell] & flags) != 0;
        }

        /** What a move adds to a cell. */
        public int offsetOf(Move move) {
            return offsets[move.ordinal()];
        }

        /** Where a move ends: the same cell when it is blocked. */
        public int destination(int cell, Move move) {
            int target = cell + offsetOf(move);
            return has(target, BLOCKING) ? cell : target;
        }

        /** 2, 1, or 0 for none. */
        public int flareAt(int cell) {
            return Math.max(0, (cells[cell] >> FLARE_SHIFT) - turn);
        }

        /** The index of the bomb on a cell, or -1. */
        public int bombAt(int cell) {
            for (int index = 0; index < bombCount; index++) if (bombs[index].cell == cell) return index;
            return -1;
        }

        public boolean isAlive(int seat) {
            return players[seat].status == Status.ALIVE;
        }

        /** Whether at most one player is alive. The turn limit is not part of a state. */
        public boolean isOver() {
            int alive = 0;
            for (Player player : players) if (player.status == Status.ALIVE) alive++;
            return alive <= 1;
        }

        /** Plays one turn in place. moves has a Move for every seat; those of players who are out are ignored. */
        public void step(Move... moves) {
            if (moves.length != players.length) throw new IllegalArgumentException("step needs a Move for each seat");
            turn++;
            movePlayers(moves);
            explodeBombs();
            for (int seat = 0; seat < players.length; seat++) {
                Player player = players[seat];
                if (player.status != Status.DEAD && flareAt(player.cell) > 0) {
                    player.status = Status.DEAD;
                    pay(ownersCovering(player.cell) & ~(1 << seat), KILL_POINTS);
                } else if (player.status == Status.ALIVE) {
                    if (moves[seat] == Move.BOMB) dropBomb(seat);
                    else if (moves[seat] == Move.NONE) player.status = Status.OFFLINE;
                }
            }
        }

        private void movePlayers(Move[] moves) {
            boolean taken = false;
            for (int seat = 0; seat < players.length; seat++) {
                Player player = players[seat];
                if (player.status != Status.ALIVE) continue;
                player.cell = destination(player.cell, moves[seat]);
                int found = cells[player.cell] & POWER_UPS;
                if (found == 0) continue;
                if (found == BOMB_UP) {
                    player.bombsInHand++;
                    player.maxBombs++;
                } else player.range++;
                player.score += POWER_UP_POINTS;
                taken = true;
            }
            // Only now, because everyone on the cell gets it.
            if (taken) for (Player player : players) if (player.status == Status.ALIVE) cells[player.cell] &= ~POWER_UPS;
        }

        private void explodeBombs() {
            hitsEnd = 0;
            for (int index = 0; index < bombCount; index++) if (bombs[index].due == turn) explode(bombs[index]);
            if (hitsEnd == 0) return;
            int kept = 0;
            for (int index = 0; index < bombCount; index++) {
                Bomb bomb = bombs[index];
                if (bomb.due == turn) continue;
                // A chain advances one bomb a turn.
                bombs[kept++] = flareAt(bomb.cell) == FLARE_TURNS ? new Bomb(bomb.cell, turn + 1, bomb.range, bomb.owners) : bomb;
            }
            bombCount = kept;
            // Walls fall last, because a wall stops every blast of its turn.
            for (int hit = 0; hit < hitsEnd; hit += 2) {
                if (!has(hits[hit], BREAKABLE)) continue;
                cells[hits[hit]] &= ~BREAKABLE;
                pay(ownersCovering(hits[hit]), WALL_POINTS);
            }
        }

        private void explode(Bomb bomb) {
            cells[bomb.cell] &= ~BOMB;
            for (int seat = 0; seat < players.length; seat++) players[seat].bombsInHand += bomb.owners >> seat & 1;
            cover(bomb.cell, bomb.owners);
            for (int way = 1; way <= 4; way++) {
                for (int distance = 1; distance <= bomb.range; distance++) {
                    int cell = bomb.cell + offsets[way] * distance;
                    if (has(cell, SOLID)) break;
                    cover(cell, bomb.owners);
                    if (has(cell, BREAKABLE)) break;
                }
            }
        }

        private void cover(int cell, int owners) {
            setFlare(cell, FLARE_TURNS);
            if (hitsEnd == hits.length) hits = Arrays.copyOf(hits, 2 * hitsEnd + 32);
            hits[hitsEnd++] = cell;
            hits[hitsEnd++] = owners;
        }

        private void setFlare(int cell, int turns) {
            cells[cell] = cells[cell] & FLAGS | (turn + turns) << FLARE_SHIFT;
        }

        private int ownersCovering(int cell) {
            int owners = 0;
            for (int hit = 0; hit < hitsEnd; hit += 2) if (hits[hit] == cell) owners |= hits[hit + 1];
            return owners;
        }

        private void pay(int seats, int points) {
            for (int seat = 0; seat < players.length; seat++) players[seat].score += (seats >> seat & 1) * points;
        }

        private void dropBomb(int seat) {
            Player player = players[seat];
            if (player.bombsInHand == 0) return;
            int index = bombAt(player.cell);
            if (index < 0) addBomb(new Bomb(player.cell, turn + FUSE_TURNS, player.range, 1 << seat));
            else {
                Bomb other = bombs[index];
                if (other.due != turn + FUSE_TURNS) return;
                // Players who drop on one cell in one turn share the bomb.
                bombs[index] = new Bomb(other.cell, other.due, Math.max(other.range, player.range), other.owners | 1 << seat);
            }
            player.bombsInHand--;
        }

        private void addBomb(Bomb bomb) {
            bombs[bombCount++] = bomb;
            cells[bomb.cell] |= BOMB;
        }
    }

    /** What the bombs on the board will do if nobody drops another, with chains and broken walls. */
    public static final class Forecast {
        /** By cell: a bit for each turn at whose end a player there dies. 1 << 1 is the turn about to be played. */
        public final int[] burning;
        /** By cell: a bit for each turn at whose end a player there can no longer get away. */
        private final int[] doomed;

        public Forecast(State state) {
            burning = new int[state.cells.length];
            int[] closed = new int[burning.length]; // by cell: a bit for each turn on which it cannot be entered
            List<Integer> fires = new ArrayList<>();
            for (int cell = 0; cell < burning.length; cell++) {
                if (state.has(cell, BLOCKING)) closed[cell] = ~0;
                if (state.flareAt(cell) < FLARE_TURNS) continue;
                burning[cell] = 1 << 1;
                fires.add(cell);
            }
            State future = state.copy();
            for (int turns = 1; future.bombCount > 0; turns++) {
                future.turn++;
                future.explodeBombs();
                for (int hit = 0; hit < future.hitsEnd; hit += 2) {
                    int cell = future.hits[hit];
                    if (burning[cell] == 0) fires.add(cell);
                    burning[cell] |= 0b11 << turns; // a flare kills on two turns
                    if (!future.has(cell, BLOCKING)) closed[cell] &= (2 << turns) - 1;
                }
            }
            // A place is doomed on a turn if it burns then, or if every move leads to a place that is doomed on the next.
            doomed = burning.clone();
            for (boolean changed = true; changed; ) {
                changed = false;
                for (int cell : fires) {
                    int trapped = doomed[cell];
                    for (int way = 1; way <= 4; way++) trapped &= doomed[cell + state.offsets[way]] | closed[cell + state.offsets[way]];
                    changed |= (trapped >> 1 & ~doomed[cell]) != 0;
                    doomed[cell] |= trapped >> 1;
                }
            }
        }

        /** In how many turns the cell first burns: 1 is the turn about to be played, and 0 is never. */
        public int turnsUntilFire(int cell) {
            return burning[cell] == 0 ? 0 : Integer.numberOfTrailingZeros(burning[cell]);
        }

        /** Whether a player who ends the coming turn on the cell has a way to outlive every blast. */
        public boolean isSurvivable(int cell) {
            return (doomed[cell] & 1 << 1) == 0;
        }
    }

    /** Reads one turn's input. The text does not tell who owns a bomb, so none has an owner: see inferOwners. */
    public static State parseState(String text) {
        String[] lines = text.trim().split("\\s*\n");
        int seats = Integer.parseInt(lines[1].split(" ")[1]);
        String[] size = lines[2 + seats].split(" ");
        State state = new State(Integer.parseInt(size[2]), Integer.parseInt(size[1]), seats);
        state.turn = Integer.parseInt(lines[0].split(" ")[1]);
        for (int seat = 0; seat < seats; seat++) {
            String[] words = lines[2 + seat].split(" "); // P0 alfa Bomb:1/1 Range:1 Alive 0
            String[] bombs = words[2].split("[:/]");
            Player player = state.players[seat];
            player.name = words[1];
            player.cell = state.cellAt(0, 0);
            player.bombsInHand = Integer.parseInt(bombs[1]);
            player.maxBombs = Integer.parseInt(bombs[2]);
            player.range = Integer.parseInt(words[3].split(":")[1]);
            player.status = words[4].equals("Dead") ? Status.DEAD : words[4].equals("Offline") ? Status.OFFLINE : Status.ALIVE;
            player.score = Integer.parseInt(words[5]);
        }
        Arrays.fill(state.cells, SOLID);
        for (int y = 0; y < state.height; y++) {
            String[] row = lines[3 + seats + y].split("]");
            for (int x = 0; x < state.width; x++) {
                state.cells[state.cellAt(x, y)] = 0;
                for (String thing : row[x].substring(1).trim().split(";")) place(state, state.cellAt(x, y), thing);
            }
        }
        return state;
    }

    private static void place(State state, int cell, String thing) {
        if (thing.isEmpty()) return;
        char kind = thing.charAt(0);
        if (kind == '#') state.cells[cell] |= SOLID;
        else if (kind == 'X' || kind == '+') {
            char inside = thing.charAt(1);
            state.cells[cell] |= (kind == 'X' ? BREAKABLE : 0) | (inside == 'B' ? BOMB_UP : inside == 'P' ? POWER_UP : 0);
        } else if (kind == 'F') state.setFlare(cell, Integer.parseInt(thing.substring(1)));
        else if (kind == 'B') {
            int digits = Integer.parseInt(thing.substring(1)); // the last is the count, and the rest are the range
            state.addBomb(new Bomb(cell, state.turn + digits % 10, digits / 10, 0));
        } else state.players[Integer.parseInt(thing)].cell = cell;
    }

    /** Fills in who owns each bomb, from the state of the turn before. previous may be null. */
    public static void inferOwners(State state, State previous) {
        if (previous != null && (previous.turn != state.turn - 1 || previous.cells.length != state.cells.length)) previous = null;
        for (int index = 0; index < state.bombCount; index++) {
            Bomb bomb = state.bombs[index];
            int owners = 0;
            if (bomb.due == state.turn + FUSE_TURNS) {
                // It belongs to those on its cell who have more bombs out than their older ones explain.
                for (int seat = 0; seat < state.players.length; seat++) {
                    Player player = state.players[seat];
                    boolean isThere = player.status == Status.ALIVE && player.cell == bomb.cell;
                    if (isThere && player.maxBombs - player.bombsInHand > stillOut(previous, seat)) owners |= 1 << seat;
                }
            } else if (previous != null && previous.bombAt(bomb.cell) >= 0) owners = previous.bombs[previous.bombAt(bomb.cell)].owners;
            state.bombs[index] = new Bomb(bomb.cell, bomb.due, bomb.range, owners);
        }
    }

    private static int stillOut(State previous, int seat) {
        if (previous == null) return 0;
        int out = previous.players[seat].maxBombs - previous.players[seat].bombsInHand;
        for (int index = 0; index < previous.bombCount; index++) {
            if (previous.bombs[index].due == previous.turn + 1) out -= previous.bombs[index].owners >> seat & 1;
        }
        return out;
    }

    public interface Strategy {
        Move chooseMove(State state, int seat);
    }

    /** Plays until the input ends. name finds the seat where BLASTDECK_SEAT is not set, as on the 2017 server. */
    public static void runBot(Strategy strategy, String name) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        StringBuilder text = new StringBuilder();
        State previous = null;
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            if (!line.trim().equals("END")) {
                text.append(line).append('\n');
                continue;
            }
            State state = parseState(text.toString());
            inferOwners(state, previous);
            previous = state.copy();
            text.setLength(0);
            System.out.println(">> " + strategy.chooseMove(state, findSeat(state, name)).words);
            System.out.flush();
        }
    }

    private static int findSeat(State state, String name) {
        if (System.getenv("BLASTDECK_SEAT") != null) return Integer.parseInt(System.getenv("BLASTDECK_SEAT"));
        String wanted = System.getenv().getOrDefault("BLASTDECK_NAME", name);
        for (int seat = 0; seat < state.players.length; seat++) if (state.players[seat].name.equals(wanted)) return seat;
        throw new IllegalStateException("cannot tell which player this bot is: set BLASTDECK_SEAT");
    }

    // A colour is red, orange, yellow, green, cyan, blue, purple, pink or grey. A drawing lasts for one turn.

    public static void drawMark(State state, int cell, String colour, String text) {
        System.out.println("@mark " + state.xOf(cell) + "," + state.yOf(cell) + " " + colour + " " + text.replaceAll("\\s+", " "));
    }

    public static void drawPath(State state, Iterable<Integer> cells, String colour) {
        StringBuilder line = new StringBuilder("@path ");
        for (int cell : cells) line.append(state.xOf(cell)).append(',').append(state.yOf(cell)).append(' ');
        System.out.println(line + colour);
    }

    /** Shades each cell by its value. NaN or an infinity leaves the cell as it is. */
    public static void drawHeat(State state, IntToDoubleFunction valueAt) {
        for (int y = 0; y < state.height; y++) {
            StringBuilder line = new StringBuilder("@heat " + y);
            boolean hasValue = false;
            for (int x = 0; x < state.width; x++) {
                float value = (float) valueAt.applyAsDouble(state.cellAt(x, y));
                line.append(Float.isFinite(value) ? " " + value : " -");
                hasValue |= Float.isFinite(value);
            }
            if (hasValue) System.out.println(line);
        }
    }

    /** Adds this turn's value to the chart of that name. */
    public static void drawPlot(String name, double value) {
        System.out.println("@plot " + name.replaceAll("\\s+", " ") + " " + value);
    }
}

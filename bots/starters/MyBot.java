import java.io.*;
import java.util.*;
import java.util.function.Predicate;

/**
 * A blastdeck bot. It breaks walls and keeps out of blasts; make chooseMove smarter.
 * Each turn it reads the state up to END, and prints one move. Anything else that it prints is its log.
 * A line of the log that starts with @mark, @path, @heat or @plot is drawn on the dashboard.
 */
public class MyBot {
    static final String NAME = System.getenv().getOrDefault("BLASTDECK_NAME", "MyBot");
    // It avoids a bomb once its count is this low. Try: blastdeck tune MyBot.java --param CAUTION=8:1..8
    static final int CAUTION = Integer.parseInt(System.getenv().getOrDefault("CAUTION", "8"));
    static final String[] MOVES = {"MOVE LEFT", "MOVE RIGHT", "MOVE UP", "MOVE DOWN"};
    static final int[] DX = {-1, 1, 0, 0};
    static final int[] DY = {0, 0, -1, 1};

    static class Player {
        final String name, status;
        final int bombsInHand, maxBombs, range, score;

        /** From a line such as "P0 alfa Bomb:1/1 Range:1 Alive 0". */
        Player(String line) {
            String[] words = line.split(" ");
            String[] bombs = words[2].substring("Bomb:".length()).split("/");
            name = words[1];
            bombsInHand = Integer.parseInt(bombs[0]);
            maxBombs = Integer.parseInt(bombs[1]);
            range = Integer.parseInt(words[3].substring("Range:".length()));
            status = words[4];
            score = Integer.parseInt(words[5]);
        }
    }

    static class Cell {
        final int x, y;
        final List<Integer> players = new ArrayList<>();
        boolean solid, breakable;
        String powerUp = "";
        int flare, bombRange, bombCount;

        /** From what stands between [ and ], such as "XBX" or "0;1;B28". */
        Cell(String text, int x, int y) {
            this.x = x;
            this.y = y;
            for (String thing : text.trim().split(";")) {
                if (thing.equals("###")) solid = true;
                else if (thing.startsWith("X")) {
                    breakable = true;
                    powerUp = thing.replace("X", "");
                } else if (thing.startsWith("+")) powerUp = thing.substring(1);
                else if (thing.startsWith("F")) flare = Integer.parseInt(thing.substring(1));
                else if (thing.startsWith("B")) {
                    // The count is the last digit; the range before it can have two.
                    bombRange = Integer.parseInt(thing.substring(1)) / 10;
                    bombCount = Integer.parseInt(thing.substring(1)) % 10;
                } else if (!thing.isEmpty()) players.add(Integer.parseInt(thing));
            }
        }
    }

    final int turn, height, width;
    final List<Player> players = new ArrayList<>();
    final List<Cell> cells = new ArrayList<>();
    final Set<Cell> danger = new HashSet<>();

    /** One turn's state. */
    MyBot(List<String> lines) {
        turn = Integer.parseInt(lines.get(0).split(" ")[1]);
        int count = Integer.parseInt(lines.get(1).split(" ")[1]);
        for (int seat = 0; seat < count; seat++) players.add(new Player(lines.get(2 + seat)));
        height = Integer.parseInt(lines.get(2 + count).split(" ")[1]);
        width = Integer.parseInt(lines.get(2 + count).split(" ")[2]);
        for (int y = 0; y < height; y++) {
            String row = lines.get(3 + count + y);
            String[] texts = row.substring(1, row.length() - 1).split("\\]\\[");
            for (int x = 0; x < width; x++) cells.add(new Cell(texts[x], x, y));
        }
        for (Cell cell : cells) if (cell.bombCount > 0 && cell.bombCount <= CAUTION) danger.addAll(blast(cell, cell.bombRange));
    }

    /** Null outside the board. */
    Cell cellAt(int x, int y) {
        return x < 0 || y < 0 || x >= width || y >= height ? null : cells.get(y * width + x);
    }

    /** The cells that a bomb on origin would cover. */
    List<Cell> blast(Cell origin, int range) {
        List<Cell> covered = new ArrayList<>(Arrays.asList(origin));
        for (int way = 0; way < MOVES.length; way++) {
            for (int distance = 1; distance <= range; distance++) {
                Cell cell = cellAt(origin.x + DX[way] * distance, origin.y + DY[way] * distance);
                if (cell == null || cell.solid) break;
                covered.add(cell);
                if (cell.breakable) break;
            }
        }
        return covered;
    }

    /** Shades each cell that a bomb will cover (the sooner, the brighter), and charts how many it avoids. */
    void drawDanger() {
        Map<Cell, Integer> counts = new HashMap<>();
        for (Cell cell : cells) {
            if (cell.bombCount == 0) continue;
            for (Cell hit : blast(cell, cell.bombRange)) counts.merge(hit, cell.bombCount, Math::min);
        }
        for (int y = 0; y < height; y++) {
            String values = "";
            for (int x = 0; x < width; x++) values += counts.containsKey(cellAt(x, y)) ? " " + (9 - counts.get(cellAt(x, y))) : " -";
            if (!values.replace(" -", "").isEmpty()) System.out.println("@heat " + y + values);
        }
        System.out.println("@plot danger " + danger.size());
    }

    void drawWalk(Cell goal, Map<Cell, Cell> cameFrom, String color) {
        String walk = "";
        for (Cell cell = goal; cell != null; cell = cameFrom.get(cell)) walk = cell.x + "," + cell.y + " " + walk;
        System.out.println("@path " + walk + color);
        System.out.println("@mark " + goal.x + "," + goal.y + " " + color + " goal");
    }

    /** The first move of a shortest walk to a cell that isGoal accepts, if there is one. With a color, it draws the walk. */
    Optional<String> walkTo(Cell start, Predicate<Cell> isGoal, Set<Cell> avoid, String color) {
        Map<Cell, String> firstMoves = new HashMap<>();
        Map<Cell, Cell> cameFrom = new HashMap<>();
        firstMoves.put(start, "STAY");
        Deque<Cell> queue = new ArrayDeque<>(Arrays.asList(start));
        while (!queue.isEmpty()) {
            Cell cell = queue.remove();
            if (isGoal.test(cell)) {
                if (color != null) drawWalk(cell, cameFrom, color);
                return Optional.of(firstMoves.get(cell));
            }
            for (int way = 0; way < MOVES.length; way++) {
                Cell next = cellAt(cell.x + DX[way], cell.y + DY[way]);
                if (next == null || next.solid || next.breakable || next.bombCount > 0 || next.flare == 2) continue;
                if (avoid.contains(next) || firstMoves.containsKey(next)) continue;
                firstMoves.put(next, cell == start ? MOVES[way] : firstMoves.get(cell));
                cameFrom.put(next, cell);
                queue.add(next);
            }
        }
        return Optional.empty();
    }

    boolean isWorthBombing(Cell cell, int range) {
        List<Cell> covered = blast(cell, range);
        boolean breaksAWall = covered.stream().anyMatch(hit -> hit.breakable && !danger.contains(hit));
        return breaksAWall && walkTo(cell, shelter -> !covered.contains(shelter), danger, null).isPresent();
    }

    String chooseMove(int seat) {
        Player me = players.get(seat);
        Cell here = cells.stream().filter(cell -> cell.players.contains(seat)).findFirst().get();
        drawDanger();
        if (danger.contains(here)) {
            System.out.println("fleeing from (" + here.x + "," + here.y + ")");
            return walkTo(here, cell -> !danger.contains(cell), Collections.emptySet(), "red").orElse("STAY");
        }
        if (me.bombsInHand > 0 && isWorthBombing(here, me.range)) return "DROP BOMB";
        Predicate<Cell> isGoal = cell -> !cell.powerUp.isEmpty() || isWorthBombing(cell, me.range);
        return walkTo(here, isGoal, danger, "green").orElse("STAY");
    }

    int mySeat() {
        for (int seat = 0; seat < players.size(); seat++) if (players.get(seat).name.equals(NAME)) return seat;
        throw new IllegalStateException("no player has my name; set BLASTDECK_NAME");
    }

    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        List<String> lines = new ArrayList<>();
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            if (!line.equals("END")) {
                lines.add(line);
                continue;
            }
            MyBot state = new MyBot(lines);
            System.out.println(">> " + state.chooseMove(state.mySeat()));
            System.out.flush();
            lines.clear();
        }
    }
}

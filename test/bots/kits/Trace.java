import java.nio.file.*;
import java.util.*;

/** Prints all that the kit makes of each turn. The file that is named has a line of moves for each. */
public class Trace {
    static final String[] STATUS = {"Alive", "Offline", "Dead"};
    static Iterator<String> script;
    static Kit.State running, spare;

    static void show(String title, Kit.State state) {
        StringBuilder line = new StringBuilder(title + " " + state.turn + (state.isOver() ? " 1 " : " 0 "));
        for (Kit.Player player : state.players) {
            line.append(STATUS[player.status.ordinal()] + " " + (player.status == Kit.Status.DEAD ? "-" : player.cell) + " ");
            line.append(player.score + " " + player.bombsInHand + " " + player.maxBombs + " " + player.range + " ");
        }
        Kit.Bomb[] bombs = Arrays.copyOf(state.bombs, state.bombCount);
        Arrays.sort(bombs, Comparator.comparingInt(bomb -> bomb.cell));
        for (Kit.Bomb bomb : bombs) line.append("bomb " + bomb.cell + " " + bomb.due + " " + bomb.range + " " + bomb.owners + " ");
        for (int cell = 0; cell < state.cells.length; cell++) {
            line.append((char) (64 + (state.cells[cell] & 31))).append("_12".charAt(state.flareAt(cell)));
        }
        System.out.println(line);
    }

    static Kit.Move trace(Kit.State state, int seat) {
        if (state.turn == 0) {
            running = state.copy();
            spare = state.copy();
            Kit.drawMark(state, state.players[seat].cell, "red", "two\nlines");
            Kit.drawPath(state, Arrays.asList(state.cellAt(0, 0), state.cellAt(1, 0)), "green");
            Kit.drawHeat(state, cell -> cell == state.cellAt(1, 0) ? 1.5 : Double.NaN);
            Kit.drawPlot("seat", seat);
        }
        show("read", state);
        Kit.Forecast forecast = new Kit.Forecast(state);
        StringBuilder line = new StringBuilder("forecast");
        for (int cell = 0; cell < state.cells.length; cell++) {
            if (forecast.burning[cell] == 0 && forecast.isSurvivable(cell)) continue;
            line.append(" " + cell + ":" + forecast.burning[cell] + ":" + forecast.turnsUntilFire(cell) + (forecast.isSurvivable(cell) ? ":1" : ":0"));
        }
        System.out.println(line);
        Kit.Move[] moves = script.next().chars().mapToObj(digit -> Kit.Move.values()[digit - '0']).toArray(Kit.Move[]::new);
        running.copy().step(moves); // must leave the original alone
        Kit.State before = running;
        running = spare.copyFrom(before);
        spare = before;
        running.step(moves);
        show("stepped", running);
        return Kit.Move.values()[state.turn % 6];
    }

    public static void main(String[] args) throws Exception {
        script = Files.readAllLines(Paths.get(args[0])).iterator();
        Kit.runBot(Trace::trace, "bravo");
    }
}

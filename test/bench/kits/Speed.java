import java.lang.management.ManagementFactory;
import java.nio.file.*;
import java.util.*;

/** Replays the games in a file, and prints the steps a second in place and on copies, and the sum of the final scores. */
public class Speed {
    static long play(Kit.State start, Kit.Move[][] turns, Kit.State state, Kit.State spare, boolean onCopies) {
        state.copyFrom(start);
        for (Kit.Move[] moves : turns) {
            if (onCopies) {
                Kit.State before = state;
                state = spare.copyFrom(before);
                spare = before;
            }
            state.step(moves);
        }
        long points = 0;
        for (Kit.Player player : state.players) points += player.score;
        return points;
    }

    public static void main(String[] args) throws Exception {
        List<Kit.State> starts = new ArrayList<>();
        List<Kit.Move[][]> games = new ArrayList<>();
        for (String text : new String(Files.readAllBytes(Paths.get(args[0]))).split("\n\n")) {
            starts.add(Kit.parseState(text.split("END\n")[0]));
            games.add(Arrays.stream(text.split("END\n")[1].split(" "))
                .map(turn -> turn.chars().mapToObj(digit -> Kit.Move.values()[digit - '0']).toArray(Kit.Move[]::new))
                .toArray(Kit.Move[][]::new));
        }
        int passes = Integer.parseInt(args[1]);
        Kit.State state = starts.get(0).copy(), spare = state.copy();
        long points = 0;
        // The first two rounds only warm up.
        for (int round = 0; round < 4; round++) {
            long steps = points = 0, began = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            for (int index = 0; index < passes * games.size(); index++) {
                Kit.Move[][] turns = games.get(index % games.size());
                points += play(starts.get(index % games.size()), turns, state, spare, round % 2 == 1);
                steps += turns.length;
            }
            if (round >= 2) System.out.println(steps * 1e9 / (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - began));
        }
        System.out.println(points / passes);
    }
}

// Prints all that the kit makes of each turn. The file that is named has a line of moves for each.
#include <fstream>

#include "kit.hpp"

using namespace kit;
using std::cout;

void show(const char* title, State state) {
    const char* STATUS[] = {"Alive", "Offline", "Dead"};
    cout << title << ' ' << state.turn << ' ' << state.isOver() << ' ';
    for (const Player& player : state.players) {
        cout << STATUS[static_cast<int>(player.status)] << ' ' << (player.status == Status::Dead ? "-" : std::to_string(player.cell));
        cout << ' ' << player.score << ' ' << player.bombsInHand << ' ' << player.maxBombs << ' ' << player.range << ' ';
    }
    std::sort(state.bombs.begin(), state.bombs.end(), [](Bomb a, Bomb b) { return a.cell < b.cell; });
    for (Bomb bomb : state.bombs) cout << "bomb " << bomb.cell << ' ' << bomb.due << ' ' << bomb.range << ' ' << bomb.owners << ' ';
    std::string board;
    for (size_t cell = 0; cell < state.cells.size(); cell++) (board += char(64 + (state.cells[cell] & 31))) += "_12"[state.flareAt(cell)];
    cout << board << '\n';
}

int main(int, char** args) {
    std::ifstream script(args[1]);
    State running;
    runBot([&](const State& state, int seat) {
        if (state.turn == 0) {
            running = state;
            drawMark(state, state.players[seat].cell, "red", "two\nlines");
            drawPath(state, {state.cellAt(0, 0), state.cellAt(1, 0)}, "green");
            drawHeat(state, [&](int cell) { return cell == state.cellAt(1, 0) ? 1.5 : NAN; });
            drawPlot("seat", seat);
        }
        show("read", state);
        Forecast forecast(state);
        cout << "forecast";
        for (size_t cell = 0; cell < state.cells.size(); cell++) {
            if (!forecast.burning[cell] && forecast.isSurvivable(cell)) continue;
            cout << ' ' << cell << ':' << forecast.burning[cell] << ':' << forecast.turnsUntilFire(cell) << ':' << forecast.isSurvivable(cell);
        }
        cout << '\n';
        std::string digits;
        script >> digits;
        Moves moves{};
        for (size_t at = 0; at < digits.size(); at++) moves[at] = static_cast<Move>(digits[at] - '0');
        running.step(moves);
        show("stepped", running);
        return static_cast<Move>(state.turn % 6);
    }, "bravo");
}

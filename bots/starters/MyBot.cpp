// A blastdeck bot. It breaks walls and keeps out of blasts; make chooseMove smarter.
// Each turn it reads the state up to END, and prints one move. Anything else that it prints is its log.
// A line of the log that starts with @mark, @path, @heat or @plot is drawn on the dashboard.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <string>
#include <vector>

using std::string;

const string NAME = std::getenv("BLASTDECK_NAME") ? std::getenv("BLASTDECK_NAME") : "MyBot";
// It avoids a bomb once its count is this low. Try: blastdeck tune MyBot.cpp --param CAUTION=8:1..8
const int CAUTION = std::getenv("CAUTION") ? std::atoi(std::getenv("CAUTION")) : 8;
const struct {
    const char* move;
    int dx, dy;
} STEPS[] = {{"MOVE LEFT", -1, 0}, {"MOVE RIGHT", 1, 0}, {"MOVE UP", 0, -1}, {"MOVE DOWN", 0, 1}};

struct Player {
    string name, status;
    int bombsInHand, maxBombs, range, score;
};

struct Cell {
    int x, y;
    bool solid = false, breakable = false;
    char powerUp = 0;
    int flare = 0, bombRange = 0, bombCount = 0;
    std::set<int> players;
};

using Cells = std::set<const Cell*>;

struct State {
    int turn, height, width;
    std::vector<Player> players;
    std::vector<Cell> cells;

    // Null outside the board.
    const Cell* at(int x, int y) const {
        return x < 0 || y < 0 || x >= width || y >= height ? nullptr : &cells[y * width + x];
    }
};

// From what stands between [ and ], such as "XBX" or "0;1;B28".
Cell parseCell(string text, int x, int y) {
    Cell cell;
    cell.x = x;
    cell.y = y;
    std::replace(text.begin(), text.end(), ';', ' ');
    std::istringstream things(text);
    for (string thing; things >> thing;) {
        if (thing == "###") cell.solid = true;
        else if (thing[0] == 'X') {
            cell.breakable = true;
            cell.powerUp = thing[1] == 'X' ? 0 : thing[1];
        } else if (thing[0] == '+') cell.powerUp = thing[1];
        else if (thing[0] == 'F') cell.flare = thing[1] - '0';
        else if (thing[0] == 'B') {
            // The count is the last digit; the range before it can have two.
            cell.bombRange = std::stoi(thing.substr(1)) / 10;
            cell.bombCount = std::stoi(thing.substr(1)) % 10;
        } else cell.players.insert(std::stoi(thing));
    }
    return cell;
}

// False when the input has ended.
bool readState(State& state) {
    string word, bombs, range, text;
    int count = 0;
    std::cin >> word >> state.turn >> word >> count;
    state.players.assign(count, Player());
    for (Player& player : state.players) {  // P0 alfa Bomb:1/1 Range:1 Alive 0
        std::cin >> word >> player.name >> bombs >> range >> player.status >> player.score;
        std::sscanf(bombs.c_str(), "Bomb:%d/%d", &player.bombsInHand, &player.maxBombs);
        std::sscanf(range.c_str(), "Range:%d", &player.range);
    }
    if (!(std::cin >> word >> state.height >> state.width)) return false;
    state.cells.clear();
    for (int y = 0; y < state.height; y++) {
        for (int x = 0; x < state.width; x++) {
            std::getline(std::getline(std::cin, word, '['), text, ']');
            state.cells.push_back(parseCell(text, x, y));
        }
    }
    return std::cin >> word && word == "END";
}

// The cells that a bomb on origin would cover.
Cells blast(const State& state, const Cell* origin, int range) {
    Cells covered = {origin};
    for (const auto& step : STEPS) {
        for (int distance = 1; distance <= range; distance++) {
            const Cell* cell = state.at(origin->x + step.dx * distance, origin->y + step.dy * distance);
            if (!cell || cell->solid) break;
            covered.insert(cell);
            if (cell->breakable) break;
        }
    }
    return covered;
}

// Shades each cell that a bomb will cover (the sooner, the brighter), and charts how many it avoids.
void drawDanger(const State& state, const Cells& danger) {
    std::map<const Cell*, int> counts;
    for (const Cell& cell : state.cells) {
        if (!cell.bombCount) continue;
        for (const Cell* hit : blast(state, &cell, cell.bombRange)) {
            if (!counts[hit] || cell.bombCount < counts[hit]) counts[hit] = cell.bombCount;
        }
    }
    for (int y = 0; y < state.height; y++) {
        string values;
        for (int x = 0; x < state.width; x++) {
            int count = counts[state.at(x, y)];
            values += count ? " " + std::to_string(9 - count) : " -";
        }
        if (values.find_first_not_of(" -") != string::npos) std::cout << "@heat " << y << values << "\n";
    }
    std::cout << "@plot danger " << danger.size() << "\n";
}

void drawWalk(const Cell* goal, std::map<const Cell*, const Cell*>& cameFrom, const char* color) {
    string walk;
    for (const Cell* cell = goal; cell; cell = cameFrom[cell]) {
        walk = std::to_string(cell->x) + "," + std::to_string(cell->y) + " " + walk;
    }
    std::cout << "@path " << walk << color << "\n";
    std::cout << "@mark " << goal->x << "," << goal->y << " " << color << " goal\n";
}

// The first move of a shortest walk to a cell that isGoal accepts, if there is one. With a color, it draws the walk.
std::optional<string> walkTo(const State& state, const Cell* start, std::function<bool(const Cell*)> isGoal,
                             const Cells& avoid, const char* color = nullptr) {
    std::map<const Cell*, const Cell*> cameFrom;
    std::map<const Cell*, string> firstMoves = {{start, "STAY"}};
    std::vector<const Cell*> queue = {start};
    for (size_t done = 0; done < queue.size(); done++) {
        const Cell* cell = queue[done];
        if (isGoal(cell)) {
            if (color) drawWalk(cell, cameFrom, color);
            return firstMoves[cell];
        }
        for (const auto& step : STEPS) {
            const Cell* next = state.at(cell->x + step.dx, cell->y + step.dy);
            if (!next || next->solid || next->breakable || next->bombCount || next->flare == 2) continue;
            if (avoid.count(next) || firstMoves.count(next)) continue;
            firstMoves[next] = cell == start ? step.move : firstMoves[cell];
            cameFrom[next] = cell;
            queue.push_back(next);
        }
    }
    return std::nullopt;
}

string chooseMove(const State& state, int seat) {
    const Player& me = state.players[seat];
    const Cell* here = nullptr;
    Cells danger;
    for (const Cell& cell : state.cells) {
        if (cell.players.count(seat)) here = &cell;
        if (cell.bombCount && cell.bombCount <= CAUTION) danger.merge(blast(state, &cell, cell.bombRange));
    }
    drawDanger(state, danger);
    if (danger.count(here)) {
        std::cout << "fleeing from (" << here->x << "," << here->y << ")\n";
        return walkTo(state, here, [&](const Cell* cell) { return !danger.count(cell); }, {}, "red").value_or("STAY");
    }

    auto isWorthBombing = [&](const Cell* cell) {
        Cells covered = blast(state, cell, me.range);
        auto isWallToBreak = [&](const Cell* hit) { return hit->breakable && !danger.count(hit); };
        auto isShelter = [&](const Cell* shelter) { return !covered.count(shelter); };
        return std::any_of(covered.begin(), covered.end(), isWallToBreak) && walkTo(state, cell, isShelter, danger);
    };
    if (me.bombsInHand > 0 && isWorthBombing(here)) return "DROP BOMB";
    auto isGoal = [&](const Cell* cell) { return cell->powerUp || isWorthBombing(cell); };
    return walkTo(state, here, isGoal, danger, "green").value_or("STAY");
}

int main() {
    for (State state; readState(state);) {
        auto isMe = [](const Player& player) { return player.name == NAME; };
        auto me = std::find_if(state.players.begin(), state.players.end(), isMe);
        if (me == state.players.end()) {
            std::cerr << "no player has my name; set BLASTDECK_NAME\n";
            return 1;
        }
        string move = chooseMove(state, me - state.players.begin());
        std::cout << ">> " << move << std::endl;  // endl also flushes
    }
}

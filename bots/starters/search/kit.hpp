// The blastdeck kit for C++: the rules of the game, and the loop that talks to the referee.
// Hand this file in with your bot. It needs only C++17 or later.
//
//   kit::runBot(chooseMove)                 calls chooseMove(state, seat) each turn, and plays the Move that it returns
//   State next = state; next.step(moves);   try a turn; assigning to a state that you keep allocates nothing
//   Forecast(state)                         where the bombs will burn, and where you can survive
//   drawMark, drawPath, drawHeat, drawPlot  draw on the dashboard
#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace kit {

// None is no answer: in step, it takes the player offline.
enum class Move { Stay, Left, Right, Up, Down, Bomb, None };
enum class Status { Alive, Offline, Dead };

constexpr Move WALKS[] = {Move::Stay, Move::Left, Move::Right, Move::Up, Move::Down};
constexpr Move DIRECTIONS[] = {Move::Left, Move::Right, Move::Up, Move::Down};
constexpr const char* MOVE_WORDS[] = {"STAY", "MOVE LEFT", "MOVE RIGHT", "MOVE UP", "MOVE DOWN", "DROP BOMB", "TIMEOUT"};

// The flags of a cell. A power-up flag beside BREAKABLE is what the wall hides.
constexpr int BOMB_UP = 1, POWER_UP = 2, BREAKABLE = 4, SOLID = 8, BOMB = 16;
constexpr int POWER_UPS = BOMB_UP | POWER_UP, BLOCKING = BREAKABLE | SOLID | BOMB;
constexpr int WALL_POINTS = 10, POWER_UP_POINTS = 50, KILL_POINTS = 500;
constexpr int FUSE_TURNS = 8, FLARE_TURNS = 2, MAX_PLAYERS = 10;

// By seat. Moves{} is everybody staying.
using Moves = std::array<Move, MAX_PLAYERS>;

struct Player {
    Status status;
    int cell;  // means nothing once the player is dead
    int score, bombsInHand, maxBombs, range;
};

struct Bomb {
    int cell;
    int due;  // its count is due - state.turn
    int range;
    int owners;  // a bit for each owning seat; 0 when they are not known
};

// A position. A cell is a number: an index into cells. The board has a solid border, so you need no bounds check.
class State {
public:
    int turn = 0;  // the turn about to be played
    int width = 0, height = 0;
    std::vector<int> cells;       // test one with a flag, as in cells[cell] & BREAKABLE
    std::vector<Player> players;  // by seat
    std::vector<Bomb> bombs;

    int seats() const { return static_cast<int>(players.size()); }
    int cellAt(int x, int y) const { return (y + 1) * (width + 1) + x; }
    int xOf(int cell) const { return cell % (width + 1); }
    int yOf(int cell) const { return cell / (width + 1) - 1; }
    // What a move adds to a cell.
    int offsetOf(Move move) const { return offsets[static_cast<int>(move)]; }
    // Where a move ends: the same cell when it is blocked.
    int destination(int cell, Move move) const { return cells[cell + offsetOf(move)] & BLOCKING ? cell : cell + offsetOf(move); }
    // 2, 1, or 0 for none.
    int flareAt(int cell) const { return std::max(0, (cells[cell] >> FLARE_SHIFT) - turn); }
    bool isAlive(int seat) const { return players[seat].status == Status::Alive; }

    // The index of the bomb on a cell, or -1.
    int bombAt(int cell) const {
        for (size_t index = 0; index < bombs.size(); index++) if (bombs[index].cell == cell) return static_cast<int>(index);
        return -1;
    }

    // Whether at most one player is alive. The turn limit is not part of a state.
    bool isOver() const {
        int alive = 0;
        for (const Player& player : players) alive += player.status == Status::Alive;
        return alive <= 1;
    }

    // Plays one turn in place. The moves of players who are out are ignored.
    void step(const Moves& moves) {
        turn++;
        movePlayers(moves);
        explodeBombs();
        for (int seat = 0, count = seats(); seat < count; seat++) {
            Player& player = players[seat];
            if (player.status != Status::Dead && flareAt(player.cell) > 0) {
                player.status = Status::Dead;
                pay(ownersCovering(player.cell) & ~(1 << seat), KILL_POINTS);
            } else if (player.status == Status::Alive) {
                if (moves[seat] == Move::Bomb) dropBomb(seat);
                else if (moves[seat] == Move::None) player.status = Status::Offline;
            }
        }
    }

private:
    friend class Forecast;
    friend State parseState(const std::string& text, std::vector<std::string>* names);

    // Above its flags, a cell holds the turn on which its flare is gone, so flares fade at no cost.
    static constexpr int FLARE_SHIFT = 8, FLAGS = (1 << FLARE_SHIFT) - 1;
    struct Hit {
        int cell, owners;
    };
    std::array<int, 7> offsets{};
    std::vector<Hit> hits;  // what the latest step's blasts covered

    void movePlayers(const Moves& moves) {
        bool taken = false;
        for (int seat = 0, count = seats(); seat < count; seat++) {
            Player& player = players[seat];
            if (player.status != Status::Alive) continue;
            player.cell = destination(player.cell, moves[seat]);
            int found = cells[player.cell] & POWER_UPS;
            if (!found) continue;
            if (found == BOMB_UP) {
                player.bombsInHand++;
                player.maxBombs++;
            } else player.range++;
            player.score += POWER_UP_POINTS;
            taken = true;
        }
        if (!taken) return;
        // Only now, because everyone on the cell gets it.
        for (const Player& player : players) if (player.status == Status::Alive) cells[player.cell] &= ~POWER_UPS;
    }

    void explodeBombs() {
        hits.clear();
        for (const Bomb& bomb : bombs) if (bomb.due == turn) explode(bomb);
        if (hits.empty()) return;
        bombs.erase(std::remove_if(bombs.begin(), bombs.end(), [&](const Bomb& bomb) { return bomb.due == turn; }), bombs.end());
        // A chain advances one bomb a turn.
        for (Bomb& bomb : bombs) if (flareAt(bomb.cell) == FLARE_TURNS) bomb.due = turn + 1;
        // Walls fall last, because a wall stops every blast of its turn.
        for (const Hit& hit : hits) {
            if (!(cells[hit.cell] & BREAKABLE)) continue;
            cells[hit.cell] &= ~BREAKABLE;
            pay(ownersCovering(hit.cell), WALL_POINTS);
        }
    }

    void explode(Bomb bomb) {
        cells[bomb.cell] &= ~BOMB;
        for (int seat = 0; bomb.owners >> seat; seat++) players[seat].bombsInHand += bomb.owners >> seat & 1;
        cover(bomb.cell, bomb.owners);
        for (Move way : DIRECTIONS) {
            for (int distance = 1; distance <= bomb.range; distance++) {
                int cell = bomb.cell + offsetOf(way) * distance;
                if (cells[cell] & SOLID) break;
                cover(cell, bomb.owners);
                if (cells[cell] & BREAKABLE) break;
            }
        }
    }

    void cover(int cell, int owners) {
        setFlare(cell, FLARE_TURNS);
        Hit& hit = hits.emplace_back();
        hit.cell = cell;
        hit.owners = owners;
    }

    void setFlare(int cell, int turns) { cells[cell] = (cells[cell] & FLAGS) | (turn + turns) << FLARE_SHIFT; }

    int ownersCovering(int cell) const {
        int owners = 0;
        for (const Hit& hit : hits) if (hit.cell == cell) owners |= hit.owners;
        return owners;
    }

    void pay(int owners, int points) {
        for (int seat = 0; owners >> seat; seat++) players[seat].score += (owners >> seat & 1) * points;
    }

    void dropBomb(int seat) {
        Player& player = players[seat];
        if (player.bombsInHand == 0) return;
        if (cells[player.cell] & BOMB) {
            Bomb& other = bombs[bombAt(player.cell)];
            if (other.due != turn + FUSE_TURNS) return;
            // Players who drop on one cell in one turn share the bomb.
            other.range = std::max(other.range, player.range);
            other.owners |= 1 << seat;
        } else addBomb({player.cell, turn + FUSE_TURNS, player.range, 1 << seat});
        player.bombsInHand--;
    }

    void addBomb(Bomb bomb) {
        bombs.push_back(bomb);
        cells[bomb.cell] |= BOMB;
    }

    // One thing in a cell of the input, such as "XBX", "0" or "B28".
    void place(int cell, const std::string& thing) {
        if (thing[0] == '#') cells[cell] |= SOLID;
        else if (thing[0] == 'X' || thing[0] == '+') {
            cells[cell] |= (thing[0] == 'X' ? BREAKABLE : 0) | (thing[1] == 'B' ? BOMB_UP : thing[1] == 'P' ? POWER_UP : 0);
        } else if (thing[0] == 'F') setFlare(cell, thing[1] - '0');
        else if (thing[0] == 'B') {
            int digits = std::stoi(thing.substr(1));  // the last is the count, and the rest are the range
            addBomb({cell, turn + digits % 10, digits / 10, 0});
        } else players.at(std::stoi(thing)).cell = cell;
    }
};

// What the bombs on the board will do if nobody drops another, with chains and broken walls.
class Forecast {
public:
    // By cell: a bit for each turn at whose end a player there dies. 1 << 1 is the turn about to be played.
    std::vector<int> burning;

    explicit Forecast(const State& state) : burning(state.cells.size()) {
        std::vector<int> closed(burning.size());  // by cell: a bit for each turn on which it cannot be entered
        std::vector<int> fires;
        for (int cell = 0; cell < static_cast<int>(burning.size()); cell++) {
            if (state.cells[cell] & BLOCKING) closed[cell] = ~0;
            if (state.flareAt(cell) < FLARE_TURNS) continue;
            burning[cell] = 1 << 1;
            fires.push_back(cell);
        }
        State future = state;
        for (int turns = 1; !future.bombs.empty(); turns++) {
            future.turn++;
            future.explodeBombs();
            for (const State::Hit& hit : future.hits) {
                if (!burning[hit.cell]) fires.push_back(hit.cell);
                burning[hit.cell] |= 0b11 << turns;  // a flare kills on two turns
                if (!(future.cells[hit.cell] & BLOCKING)) closed[hit.cell] &= (2 << turns) - 1;
            }
        }
        // A place is doomed on a turn if it burns then, or if every move leads to a place that is doomed on the next.
        doomed = burning;
        for (bool changed = true; changed;) {
            changed = false;
            for (int cell : fires) {
                int trapped = doomed[cell];
                for (Move way : DIRECTIONS) trapped &= doomed[cell + state.offsetOf(way)] | closed[cell + state.offsetOf(way)];
                changed |= (trapped >> 1 & ~doomed[cell]) != 0;
                doomed[cell] |= trapped >> 1;
            }
        }
    }

    // In how many turns the cell first burns: 1 is the turn about to be played, and 0 is never.
    int turnsUntilFire(int cell) const {
        for (int turns = 1; burning[cell] >> turns; turns++) if (burning[cell] >> turns & 1) return turns;
        return 0;
    }

    // Whether a player who ends the coming turn on the cell has a way to outlive every blast.
    bool isSurvivable(int cell) const { return !(doomed[cell] & 1 << 1); }

private:
    std::vector<int> doomed;  // by cell: a bit for each turn at whose end a player there can no longer get away
};

// Reads one turn's input, and adds the players' names to `names` unless that is null.
// The text does not tell who owns a bomb, so none has an owner: see inferOwners.
inline State parseState(const std::string& text, std::vector<std::string>* names) {
    State state;
    std::istringstream input(text);
    std::string word, name, bombs, range, status;
    int seats = 0;
    input >> word >> state.turn >> word >> seats;
    if (seats < 1 || seats > MAX_PLAYERS) throw std::invalid_argument("the input does not start with TURN and PLAYER");
    state.players.resize(seats);
    for (Player& player : state.players) {  // P0 alfa Bomb:1/1 Range:1 Alive 0
        input >> word >> name >> bombs >> range >> status >> player.score;
        std::sscanf(bombs.c_str(), "Bomb:%d/%d", &player.bombsInHand, &player.maxBombs);
        std::sscanf(range.c_str(), "Range:%d", &player.range);
        player.status = status == "Dead" ? Status::Dead : status == "Offline" ? Status::Offline : Status::Alive;
        if (names) names->push_back(name);
    }
    input >> word >> state.height >> state.width;
    state.offsets = {0, -1, 1, -state.width - 1, state.width + 1, 0, 0};
    state.cells.assign((state.width + 1) * (state.height + 2), SOLID);
    for (Player& player : state.players) player.cell = state.cellAt(0, 0);
    for (int y = 0; y < state.height; y++) {
        for (int x = 0; x < state.width; x++) {
            state.cells[state.cellAt(x, y)] = 0;
            std::getline(std::getline(input, word, '['), word, ']');
            for (size_t end = 0, start; (start = word.find_first_not_of(" ;", end)) != std::string::npos;) {
                end = word.find_first_of(" ;", start);
                state.place(state.cellAt(x, y), word.substr(start, end - start));
            }
        }
    }
    if (!input) throw std::invalid_argument("the input ends before the board does");
    return state;
}

inline State parseState(const std::string& text) { return parseState(text, nullptr); }

// Fills in who owns each bomb, from the state of the turn before. previous may be an empty State.
inline void inferOwners(State& state, const State& previous) {
    bool follows = previous.turn == state.turn - 1 && previous.cells.size() == state.cells.size();
    auto stillOut = [&](int seat) {
        int out = previous.players[seat].maxBombs - previous.players[seat].bombsInHand;
        for (const Bomb& bomb : previous.bombs) if (bomb.due == state.turn) out -= bomb.owners >> seat & 1;
        return out;
    };
    for (Bomb& bomb : state.bombs) {
        if (bomb.due == state.turn + FUSE_TURNS) {
            // It belongs to those on its cell who have more bombs out than their older ones explain.
            for (int seat = 0; seat < state.seats(); seat++) {
                const Player& player = state.players[seat];
                bool isThere = player.status == Status::Alive && player.cell == bomb.cell;
                if (isThere && player.maxBombs - player.bombsInHand > (follows ? stillOut(seat) : 0)) bomb.owners |= 1 << seat;
            }
        } else if (follows && previous.bombAt(bomb.cell) >= 0) bomb.owners = previous.bombs[previous.bombAt(bomb.cell)].owners;
    }
}

inline int findSeat(const std::vector<std::string>& names, std::string name) {
    if (const char* seat = std::getenv("BLASTDECK_SEAT")) return std::atoi(seat);
    if (const char* given = std::getenv("BLASTDECK_NAME")) name = given;
    auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) throw std::runtime_error("cannot tell which player this bot is: set BLASTDECK_SEAT");
    return static_cast<int>(found - names.begin());
}

// Plays until the input ends. name finds the seat when no referee has set BLASTDECK_SEAT.
template <class Strategy>
void runBot(Strategy chooseMove, const std::string& name = "") {
    State previous;
    for (std::string line, text; std::getline(std::cin, line);) {
        if (line.compare(0, 3, "END") != 0) {
            text += line + "\n";
            continue;
        }
        std::vector<std::string> names;
        State state = parseState(text, &names);
        inferOwners(state, previous);
        previous = state;
        text.clear();
        Move move = chooseMove(state, findSeat(names, name));
        std::cout << ">> " << MOVE_WORDS[static_cast<int>(move)] << std::endl;  // endl also flushes
    }
}

// A colour is red, orange, yellow, green, cyan, blue, purple, pink or grey. A drawing lasts for one turn.

inline void drawMark(const State& state, int cell, const std::string& colour = "cyan", std::string text = "") {
    std::replace(text.begin(), text.end(), '\n', ' ');
    std::cout << "@mark " << state.xOf(cell) << ',' << state.yOf(cell) << ' ' << colour << ' ' << text << '\n';
}

inline void drawPath(const State& state, const std::vector<int>& cells, const std::string& colour = "cyan") {
    std::cout << "@path ";
    for (int cell : cells) std::cout << state.xOf(cell) << ',' << state.yOf(cell) << ' ';
    std::cout << colour << '\n';
}

// Shades each cell by valueAt(cell). NAN or an infinity leaves the cell as it is.
template <class ValueAt>
void drawHeat(const State& state, ValueAt valueAt) {
    for (int y = 0; y < state.height; y++) {
        std::ostringstream values;
        bool hasValue = false;
        for (int x = 0; x < state.width; x++) {
            double value = valueAt(state.cellAt(x, y));
            if (std::isfinite(value)) values << ' ' << value;
            else values << " -";
            hasValue |= std::isfinite(value);
        }
        if (hasValue) std::cout << "@heat " << y << values.str() << '\n';
    }
}

// Adds this turn's value to the chart of that name.
inline void drawPlot(std::string name, double value) {
    std::replace(name.begin(), name.end(), '\n', ' ');
    std::cout << "@plot " << name << ' ' << value << '\n';
}

}  // namespace kit

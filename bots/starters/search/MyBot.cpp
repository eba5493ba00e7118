// A blastdeck bot that searches. It tries every line of its own moves a few turns deep, and plays the best first move.
// To make it stronger: search deeper, expect the others to drop bombs, set traps, or race them to the power-ups.
// The rules of the game are in kit.hpp.
#include <map>
#include <optional>

#include "kit.hpp"

using namespace kit;

// What is left of a gain that comes one turn later. Try: blastdeck tune MyBot --param PATIENCE=0.9:0.5..1
const double PATIENCE = std::getenv("PATIENCE") ? std::atof(std::getenv("PATIENCE")) : 0.9;
const int DEPTH = 2;
const size_t CELLS_EXPLORED = 120;
// What things are worth to the search.
const double WIN = 1000, WALL = 10, OPEN_POWER_UP = 50, HIDDEN_POWER_UP = 30;
const double BOMB_COST = 1;  // a bomb that hits nothing is better kept

struct Choice {
    Move move;
    double worth;
};

// The walls that a bomb would break, less those that another bomb is about to.
double worthOfBomb(const State& state, const Forecast& forecast, int origin, int range) {
    double worth = 0;
    for (Move way : DIRECTIONS) {
        int cell = origin + state.offsetOf(way);
        for (int left = range; left > 1 && !(state.cells[cell] & (SOLID | BREAKABLE)); left--) cell += state.offsetOf(way);
        if (!(state.cells[cell] & BREAKABLE) || forecast.burning[cell]) continue;
        worth += WALL + (state.cells[cell] & POWER_UPS ? HIDDEN_POWER_UP : 0);
    }
    return worth;
}

// Where the search stops, we guess at what is to come: the best power-up or place for a bomb that we can walk to.
double prospects(const State& state, const Forecast& forecast, const Player& me) {
    std::map<int, double> shares = {{me.cell, PATIENCE}};  // by cell: what is left of a gain there
    std::vector<int> queue = {me.cell};
    double best = 0;
    for (size_t done = 0; done < queue.size(); done++) {
        int cell = queue[done];
        double share = shares[cell], bomb = worthOfBomb(state, forecast, cell, me.range);
        best = std::max(best, share * (state.cells[cell] & POWER_UPS ? OPEN_POWER_UP + bomb : bomb));
        for (Move walk : WALKS) {
            int next = state.destination(cell, walk);
            if (shares.count(next) || queue.size() == CELLS_EXPLORED) continue;
            shares[next] = share * PATIENCE;
            queue.push_back(next);
        }
    }
    return best;
}

// What we expect of a player: a walk that they can survive, onto a power-up if there is one.
std::optional<Move> likelyWalk(const State& state, const Forecast& forecast, const Player& player) {
    std::optional<Move> likely;
    for (Move walk : WALKS) {
        int end = state.destination(player.cell, walk);
        if (!forecast.isSurvivable(end)) continue;
        if (state.cells[end] & POWER_UPS) return walk;
        if (!likely) likely = walk;
    }
    return likely;
}

Choice search(const State& state, int seat, int depth) {
    const Player& me = state.players[seat];
    Forecast forecast(state);
    if (depth == 0) return {Move::Stay, likelyWalk(state, forecast, me) ? prospects(state, forecast, me) : -WIN};

    bool canDrop = me.bombsInHand > 0 && !(state.cells[me.cell] & BOMB);
    Moves moves{};
    for (int other = 0; other < state.seats(); other++) {
        moves[other] = likelyWalk(state, forecast, state.players[other]).value_or(Move::Stay);
    }
    Choice best = {Move::Stay, -INFINITY};
    for (Move move : {Move::Stay, Move::Left, Move::Right, Move::Up, Move::Down, Move::Bomb}) {
        if (move == Move::Bomb ? !canDrop : move != Move::Stay && state.destination(me.cell, move) == me.cell) continue;
        State next = state;
        moves[seat] = move;
        next.step(moves);

        int score = next.players[seat].score;
        double worth = score - me.score;
        if (move == Move::Bomb) worth += worthOfBomb(state, forecast, me.cell, me.range) - BOMB_COST;
        // The most points wins, dead or alive. So a leader can win by dying, when that ends the match.
        auto hasAsMany = [&](const Player& player) { return player.score >= score; };
        if (next.isOver()) worth = std::count_if(next.players.begin(), next.players.end(), hasAsMany) == 1 ? WIN : -WIN;
        else if (!next.isAlive(seat)) worth = -WIN;
        else worth += PATIENCE * search(next, seat, depth - 1).worth;
        if (worth > best.worth) best = {move, worth};
    }
    return best;
}

Move chooseMove(const State& state, int seat) {
    Choice best = search(state, seat, DEPTH);
    drawMark(state, state.destination(state.players[seat].cell, best.move), "green", "next");
    drawPlot("worth", std::floor(best.worth));
    return best.move;
}

int main() {
    runBot(chooseMove, "MyBot");
}

// Replays the games in a file, and prints the steps a second in place and on copies, and the sum of the final scores.
#include <ctime>
#include <fstream>

#include "kit.hpp"

using namespace kit;

int main(int, char** args) {
    std::vector<std::pair<State, std::vector<Moves>>> games;
    std::ifstream file(args[1]);
    for (std::string line, text; std::getline(file, line);) {
        text += line + "\n";
        if (line != "END") continue;
        auto& turns = games.emplace_back(parseState(text), std::vector<Moves>()).second;
        std::getline(file, line);
        std::istringstream words(line);
        for (std::string digits; words >> digits;) {
            turns.emplace_back();
            for (size_t seat = 0; seat < digits.size(); seat++) turns.back()[seat] = static_cast<Move>(digits[seat] - '0');
        }
        text.clear();
    }
    int passes = std::atoi(args[2]);
    long long points = 0;
    State pool[2];
    for (bool onCopies : {false, true}) {
        double steps = points = 0;
        std::clock_t began = std::clock();
        for (int pass = 0; pass < passes; pass++) {
            for (const auto& [start, turns] : games) {
                State *state = &pool[0], *spare = &pool[1];
                *state = start;
                for (const Moves& moves : turns) {
                    if (onCopies) {
                        *spare = *state;
                        std::swap(state, spare);
                    }
                    state->step(moves);
                }
                for (const Player& player : state->players) points += player.score;
                steps += turns.size();
            }
        }
        std::cout << steps * CLOCKS_PER_SEC / (std::clock() - began) << '\n';
    }
    std::cout << points / passes << '\n';
}

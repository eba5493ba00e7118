// A blastdeck bot. It breaks walls and keeps out of blasts; make chooseMove smarter.
// Each turn it reads the state up to END, and prints one move. Anything else that it prints is its log.
// A line of the log that starts with @mark, @path, @heat or @plot is drawn on the dashboard.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"
)

// It avoids a bomb once its count is this low. Try: blastdeck tune MyBot.go --param CAUTION=8:1..8
var caution = parameter("CAUTION", 8)

func parameter(name string, usual int) int {
	if value, err := strconv.Atoi(os.Getenv(name)); err == nil {
		return value
	}
	return usual
}

var steps = []struct {
	move   string
	dx, dy int
}{{"MOVE LEFT", -1, 0}, {"MOVE RIGHT", 1, 0}, {"MOVE UP", 0, -1}, {"MOVE DOWN", 0, 1}}

type Player struct {
	name, status                        string
	bombsInHand, maxBombs, reach, score int
	cell                                *Cell // nil once the player is dead
}

type Cell struct {
	x, y                        int
	solid, breakable            bool
	powerUp                     string
	flare, bombRange, bombCount int
}

type Cells map[*Cell]bool

type State struct {
	turn, height, width int
	players             []Player
	cells               []*Cell
}

// at gives nil outside the board.
func (state *State) at(x, y int) *Cell {
	if x < 0 || y < 0 || x >= state.width || y >= state.height {
		return nil
	}
	return state.cells[y*state.width+x]
}

// addCell reads what stands between [ and ], such as "XBX" or "0;1;B28".
func (state *State) addCell(text string, x, y int) {
	cell := &Cell{x: x, y: y}
	state.cells = append(state.cells, cell)
	for _, thing := range strings.Fields(strings.ReplaceAll(text, ";", " ")) {
		number, _ := strconv.Atoi(strings.TrimLeft(thing, "FB"))
		switch thing[0] {
		case '#':
			cell.solid = true
		case 'X':
			cell.breakable, cell.powerUp = true, strings.Trim(thing, "X")
		case '+':
			cell.powerUp = thing[1:]
		case 'F':
			cell.flare = number
		case 'B':
			// The count is the last digit; the range before it can have two.
			cell.bombRange, cell.bombCount = number/10, number%10
		default:
			state.players[number].cell = cell
		}
	}
}

func parseState(lines []string) *State {
	state := &State{}
	var count, seat int
	fmt.Sscanf(lines[0], "TURN %d", &state.turn)
	fmt.Sscanf(lines[1], "PLAYER %d", &count)
	for _, line := range lines[2 : 2+count] {
		var p Player
		fmt.Sscanf(line, "P%d %s Bomb:%d/%d Range:%d %s %d",
			&seat, &p.name, &p.bombsInHand, &p.maxBombs, &p.reach, &p.status, &p.score)
		state.players = append(state.players, p)
	}
	fmt.Sscanf(lines[2+count], "BOARD %d %d", &state.height, &state.width)
	for y, row := range lines[3+count:] {
		for x, text := range strings.Split(row[1:len(row)-1], "][") {
			state.addCell(text, x, y)
		}
	}
	return state
}

// blast gives the cells that a bomb on origin would cover.
func blast(state *State, origin *Cell, reach int) Cells {
	covered := Cells{origin: true}
	for _, step := range steps {
		for distance := 1; distance <= reach; distance++ {
			cell := state.at(origin.x+step.dx*distance, origin.y+step.dy*distance)
			if cell == nil || cell.solid {
				break
			}
			covered[cell] = true
			if cell.breakable {
				break
			}
		}
	}
	return covered
}

// drawDanger shades each cell that a bomb will cover (the sooner, the brighter), and charts how many it avoids.
func drawDanger(state *State, danger Cells) {
	counts := map[*Cell]int{}
	for _, cell := range state.cells {
		if cell.bombCount == 0 {
			continue
		}
		for hit := range blast(state, cell, cell.bombRange) {
			if counts[hit] == 0 || cell.bombCount < counts[hit] {
				counts[hit] = cell.bombCount
			}
		}
	}
	for y := 0; y < state.height; y++ {
		values := ""
		for x := 0; x < state.width; x++ {
			if count := counts[state.at(x, y)]; count > 0 {
				values += " " + strconv.Itoa(9-count)
			} else {
				values += " -"
			}
		}
		if strings.Trim(values, " -") != "" {
			fmt.Printf("@heat %d%s\n", y, values)
		}
	}
	fmt.Println("@plot danger", len(danger))
}

func drawWalk(goal *Cell, cameFrom map[*Cell]*Cell, color string) {
	walk := ""
	for cell := goal; cell != nil; cell = cameFrom[cell] {
		walk = fmt.Sprintf("%d,%d %s", cell.x, cell.y, walk)
	}
	fmt.Printf("@path %s%s\n", walk, color)
	fmt.Printf("@mark %d,%d %s goal\n", goal.x, goal.y, color)
}

// walkTo gives the first move of a shortest walk to a cell that isGoal accepts, or STAY and false when there is none.
// With a color, it draws the walk.
func walkTo(state *State, start *Cell, isGoal func(*Cell) bool, avoid Cells, color string) (string, bool) {
	firstMoves := map[*Cell]string{start: "STAY"}
	cameFrom := map[*Cell]*Cell{}
	for queue := []*Cell{start}; len(queue) > 0; queue = queue[1:] {
		cell := queue[0]
		if isGoal(cell) {
			if color != "" {
				drawWalk(cell, cameFrom, color)
			}
			return firstMoves[cell], true
		}
		for _, step := range steps {
			next := state.at(cell.x+step.dx, cell.y+step.dy)
			if next == nil || next.solid || next.breakable || next.bombCount > 0 || next.flare == 2 {
				continue
			}
			if avoid[next] || firstMoves[next] != "" {
				continue
			}
			firstMoves[next] = firstMoves[cell]
			if cell == start {
				firstMoves[next] = step.move
			}
			cameFrom[next] = cell
			queue = append(queue, next)
		}
	}
	return "STAY", false
}

func chooseMove(state *State, me Player) string {
	danger := Cells{}
	for _, cell := range state.cells {
		if cell.bombCount > 0 && cell.bombCount <= caution {
			for hit := range blast(state, cell, cell.bombRange) {
				danger[hit] = true
			}
		}
	}
	drawDanger(state, danger)
	if danger[me.cell] {
		fmt.Printf("fleeing from (%d,%d)\n", me.cell.x, me.cell.y)
		move, _ := walkTo(state, me.cell, func(cell *Cell) bool { return !danger[cell] }, nil, "red")
		return move
	}

	isWorthBombing := func(cell *Cell) bool {
		covered := blast(state, cell, me.reach)
		for hit := range covered {
			if hit.breakable && !danger[hit] {
				_, canEscape := walkTo(state, cell, func(shelter *Cell) bool { return !covered[shelter] }, danger, "")
				return canEscape
			}
		}
		return false
	}
	if me.bombsInHand > 0 && isWorthBombing(me.cell) {
		return "DROP BOMB"
	}
	isGoal := func(cell *Cell) bool { return cell.powerUp != "" || isWorthBombing(cell) }
	move, _ := walkTo(state, me.cell, isGoal, danger, "green")
	return move
}

func findMe(state *State) Player {
	name, isSet := os.LookupEnv("BLASTDECK_NAME")
	if !isSet {
		name = "MyBot"
	}
	for _, player := range state.players {
		if player.name == name {
			return player
		}
	}
	log.Fatal("no player has my name; set BLASTDECK_NAME")
	return Player{}
}

func main() {
	var lines []string
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		if input.Text() != "END" {
			lines = append(lines, input.Text())
			continue
		}
		state := parseState(lines)
		fmt.Println(">>", chooseMove(state, findMe(state))) // os.Stdout has no buffer to flush
		lines = nil
	}
}

// A blastdeck bot. It breaks walls and keeps out of blasts; make choose_move smarter.
// Each turn it reads the state up to END, and prints one move. Anything else that it prints is its log.
// A line of the log that starts with @mark, @path, @heat or @plot is drawn on the dashboard.
#![allow(dead_code)] // The state has fields that this bot does not use yet.

use std::collections::{HashMap, HashSet, VecDeque};
use std::io::BufRead;

const STEPS: [(&str, i32, i32); 4] = [("MOVE LEFT", -1, 0), ("MOVE RIGHT", 1, 0), ("MOVE UP", 0, -1), ("MOVE DOWN", 0, 1)];

/// x and y, from 0 at the top left.
type Place = (i32, i32);
type Places = HashSet<Place>;

struct Player {
    name: String,
    bombs_in_hand: i32,
    max_bombs: i32,
    range: i32,
    status: String,
    score: i32,
}

#[derive(Default)]
struct Cell {
    solid: bool,
    breakable: bool,
    power_up: Option<char>,
    flare: i32,
    bomb_range: i32,
    bomb_count: i32,
    players: Vec<usize>,
}

struct State {
    turn: i32,
    height: i32,
    width: i32,
    players: Vec<Player>,
    board: HashMap<Place, Cell>,
}

fn number(text: &str) -> i32 {
    text.parse().expect("a number")
}

/// From a line such as "P0 alfa Bomb:1/1 Range:1 Alive 0".
fn parse_player(line: &str) -> Player {
    let words: Vec<&str> = line.split(' ').collect();
    let bombs: Vec<i32> = words[2]["Bomb:".len()..].split('/').map(number).collect();
    Player {
        name: words[1].to_string(),
        bombs_in_hand: bombs[0],
        max_bombs: bombs[1],
        range: number(&words[3]["Range:".len()..]),
        status: words[4].to_string(),
        score: number(words[5]),
    }
}

/// From what stands between [ and ], such as "XBX" or "0;1;B28".
fn parse_cell(text: &str) -> Cell {
    let mut cell = Cell::default();
    for thing in text.trim().split(';') {
        match thing.chars().next() {
            None => {}
            Some('#') => cell.solid = true,
            Some('X') => {
                cell.breakable = true;
                cell.power_up = thing.chars().find(|&letter| letter != 'X');
            }
            Some('+') => cell.power_up = thing.chars().nth(1),
            Some('F') => cell.flare = number(&thing[1..]),
            Some('B') => {
                // The count is the last digit; the range before it can have two.
                cell.bomb_range = number(&thing[1..]) / 10;
                cell.bomb_count = number(&thing[1..]) % 10;
            }
            Some(_) => cell.players.push(number(thing) as usize),
        }
    }
    cell
}

fn parse_state(lines: &[String]) -> State {
    let numbers = |line: usize| -> Vec<i32> { lines[line].split(' ').skip(1).map(number).collect() };
    let count = numbers(1)[0] as usize;
    let size = numbers(2 + count);
    let mut board = HashMap::new();
    for (y, row) in lines[3 + count..].iter().enumerate() {
        for (x, text) in row[1..row.len() - 1].split("][").enumerate() {
            board.insert((x as i32, y as i32), parse_cell(text));
        }
    }
    let players = lines[2..2 + count].iter().map(|line| parse_player(line)).collect();
    State { turn: numbers(0)[0], height: size[0], width: size[1], players, board }
}

/// The cells that a bomb on origin would cover.
fn blast(state: &State, origin: Place, range: i32) -> Places {
    let mut covered = Places::from([origin]);
    for (_, dx, dy) in STEPS {
        for distance in 1..=range {
            let place = (origin.0 + dx * distance, origin.1 + dy * distance);
            let Some(cell) = state.board.get(&place).filter(|cell| !cell.solid) else { break };
            covered.insert(place);
            if cell.breakable {
                break;
            }
        }
    }
    covered
}

/// Shades each cell that a bomb will cover (the sooner, the brighter), and charts how many it avoids.
fn draw_danger(state: &State, danger: &Places) {
    let mut counts = HashMap::new();
    for (&place, cell) in state.board.iter().filter(|(_, cell)| cell.bomb_count > 0) {
        for hit in blast(state, place, cell.bomb_range) {
            counts.insert(hit, cell.bomb_count.min(*counts.get(&hit).unwrap_or(&8)));
        }
    }
    for y in 0..state.height {
        let value_at = |x| counts.get(&(x, y)).map_or(" -".to_string(), |count| format!(" {}", 9 - count));
        let values: String = (0..state.width).map(value_at).collect();
        if values.contains(char::is_numeric) {
            println!("@heat {y}{values}");
        }
    }
    println!("@plot danger {}", danger.len());
}

fn draw_walk(goal: Place, came_from: &HashMap<Place, Place>, color: &str) {
    let backwards = std::iter::successors(Some(goal), |place| came_from.get(place).copied());
    let walk = backwards.fold(String::new(), |rest, (x, y)| format!("{x},{y} {rest}"));
    println!("@path {walk}{color}");
    println!("@mark {},{} {color} goal", goal.0, goal.1);
}

/// The first move of a shortest walk to a cell that is_goal accepts, if there is one. With a color, it draws the walk.
fn walk_to(
    state: &State,
    start: Place,
    is_goal: impl Fn(Place) -> bool,
    avoid: &Places,
    color: Option<&str>,
) -> Option<&'static str> {
    let mut first_moves = HashMap::from([(start, "STAY")]);
    let mut came_from = HashMap::new();
    let mut queue = VecDeque::from([start]);
    while let Some(place) = queue.pop_front() {
        let first_move = first_moves[&place];
        if is_goal(place) {
            if let Some(color) = color {
                draw_walk(place, &came_from, color);
            }
            return Some(first_move);
        }
        for (step, dx, dy) in STEPS {
            let next = (place.0 + dx, place.1 + dy);
            let Some(cell) = state.board.get(&next) else { continue };
            let is_closed = cell.solid || cell.breakable || cell.bomb_count > 0 || cell.flare == 2;
            if !is_closed && !avoid.contains(&next) && !first_moves.contains_key(&next) {
                first_moves.insert(next, if place == start { step } else { first_move });
                came_from.insert(next, place);
                queue.push_back(next);
            }
        }
    }
    None
}

/// It avoids a bomb once its count is this low. Try: blastdeck tune MyBot.rs --param CAUTION=8:1..8
fn caution() -> i32 {
    std::env::var("CAUTION").map_or(8, |text| text.parse().expect("CAUTION must be a whole number"))
}

fn choose_move(state: &State, seat: usize) -> &'static str {
    let me = &state.players[seat];
    let (&here, _) = state.board.iter().find(|(_, cell)| cell.players.contains(&seat)).expect("my cell");
    let bombs = state.board.iter().filter(|(_, cell)| cell.bomb_count > 0 && cell.bomb_count <= caution());
    let danger: Places = bombs.flat_map(|(&place, cell)| blast(state, place, cell.bomb_range)).collect();
    draw_danger(state, &danger);
    if danger.contains(&here) {
        println!("fleeing from ({},{})", here.0, here.1);
        return walk_to(state, here, |place| !danger.contains(&place), &Places::new(), Some("red")).unwrap_or("STAY");
    }

    let is_worth_bombing = |place: Place| {
        let covered = blast(state, place, me.range);
        let breaks_a_wall = covered.iter().any(|hit| state.board[hit].breakable && !danger.contains(hit));
        breaks_a_wall && walk_to(state, place, |shelter| !covered.contains(&shelter), &danger, None).is_some()
    };
    if me.bombs_in_hand > 0 && is_worth_bombing(here) {
        return "DROP BOMB";
    }
    let is_goal = |place: Place| state.board[&place].power_up.is_some() || is_worth_bombing(place);
    walk_to(state, here, is_goal, &danger, Some("green")).unwrap_or("STAY")
}

fn main() {
    let name = std::env::var("BLASTDECK_NAME").unwrap_or("MyBot".to_string());
    let mut lines = Vec::new();
    for line in std::io::stdin().lock().lines().map_while(Result::ok) {
        if line != "END" {
            lines.push(line);
            continue;
        }
        let state = parse_state(&lines);
        let seat = state.players.iter().position(|player| player.name == name);
        let seat = seat.expect("no player has my name; set BLASTDECK_NAME");
        println!(">> {}", choose_move(&state, seat)); // println also flushes
        lines.clear();
    }
}

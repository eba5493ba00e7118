import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { rankOf } from '../../../src/engine/bomber/match.js';
import { seatsIn } from '../../../src/engine/bomber/state.js';
import { step } from '../../../src/engine/bomber/turn.js';
import { game, randomMatch, seeds } from '../../support/bomber.js';

describe('moving', () => {
  it('walls and the edge block a move', () => {
    expect(game('#0X1').play('LRUD', 'RUD').row(0)).toBe('###|0|XXX|1');
  });

  it('a bomb blocks the way, but a player may stay on it or step off', () => {
    const g = game('.01').play('B.', '.L');
    expect(g.row(0)).toBe('|0;B17|1');
    expect(g.play('LR').row(0)).toBe('0|B15|1');
  });

  it('players swap places', () => {
    expect(game('01').play('R', 'L').row(0)).toBe('1|0');
  });

  it('players share a cell in the order they arrived, which a blocked move keeps', () => {
    const g = game('0.2/.1.').play('.RU', 'U', 'L');
    expect(g.row(0)).toBe('|1;2;0|');
  });
});

describe('bombs', () => {
  it('a bomb counts down from 8, explodes, and comes back to its owner', () => {
    const g = game('0...1').play('B');
    expect([g.row(0), g.player(0)]).toEqual(['0;B18||||1', 'Bomb:0/1 Range:1 Alive 0']);
    expect(g.play('RR.....').row(0)).toBe('B11||0||1');
    expect([g.wait(1).row(0), g.player(0)]).toEqual(['F2|F2|0||1', 'Bomb:1/1 Range:1 Alive 0']);
  });

  it('flares age from 2 to 1 and go', () => {
    const g = game('0...1').play('BRR.......');
    expect(g.row(0)).toBe('F1|F1|0||1');
    expect(g.wait(1).row(0)).toBe('||0||1');
  });

  it('nobody drops without a bomb in hand, or on an older bomb', () => {
    const g = game('0..1');
    expect(g.play('BRB').row(0)).toBe('B16|0||1');
    g.state.bombsInHand[1] = 2;
    expect([g.play('', 'BB').row(0), g.state.bombsInHand[1]]).toEqual(['B14|0||1;B17', 1]);
  });

  it('a bomb that returns this turn can be dropped this turn', () => {
    expect(game('0...1').play('BRR.....B').row(0)).toBe('F2|F2|0;B18||1');
  });

  it('players dropping together make one bomb with the largest range, and each owns it', () => {
    const g = game('X0.../.1...');
    g.state.range[1] = 2;
    expect(g.play('.B', 'UB').row(0)).toBe('XXX|0;1;B28|||');
    g.play('DR......', 'DR');
    expect([g.player(0), g.player(1)]).toEqual(['Bomb:1/1 Range:1 Alive 10', 'Bomb:1/1 Range:2 Alive 10']);
  });

  it('a bomb keeps the range that its dropper had', () => {
    const g = game('0.../...1').play('B');
    g.state.range[0] = 3;
    expect(g.play('DR......').row(0)).toBe('F2|F2||');
  });

  it('a covered bomb explodes one turn later', () => {
    const g = game('01../....').play('BDRRR....', '...BDR');
    expect(g.row(0)).toBe('F2|B11;F2||');
    expect(g.wait(1).row(0)).toBe('F2|F2|F2|');
  });
});

describe('blasts', () => {
  function longBlast(rows: string, ...others: string[]) {
    const g = game(rows);
    g.state.range[0] = 9;
    return g.play('BDR......', ...others);
  }

  it('a solid wall stops a blast and gets no flare', () => {
    expect(longBlast('0.#./...1').row(0)).toBe('F2|F2|###|');
  });

  it('a blast stops at the first breakable wall, which reveals what it hid and pays 10', () => {
    const g = longBlast('0.PX/...1');
    expect([g.row(0), g.scores()]).toEqual(['F2|F2|F2;+P|XXX', [10, 0]]);
  });

  it('players and bombs do not stop a blast', () => {
    expect(longBlast('0.1.X/....2', '....BL').row(0)).toBe('F2|F2|B11;F2|F2|F2');
  });

  it('a wall stops every blast of its turn, and pays each owner once', () => {
    const g = game('.0X1./.....');
    g.state.range.fill(3);
    g.play('BDL......', 'BLDR');
    expect(g.scores().slice(0, 2)).toEqual([10, 10]);
    const passing = game('0X.1/..../2...');
    passing.state.range.set([5, 1, 1]);
    expect(passing.play('BDR......', '', 'RR').row(0)).toBe('F2|F2||1');
  });

  it('two bombs of one owner on one wall pay once', () => {
    const g = game('0X./.../1..');
    g.state.bombsInHand[0] = 2;
    g.play('BDRB');
    g.state.bombDue[1] = g.state.bombDue[0];
    expect(g.play('DR...', 'RR').scores()).toEqual([10, 0]);
  });

  it('a power-up survives a blast, and is then listed before the flare', () => {
    const g = game('0B./.../..1').play('BDR......');
    expect(g.row(0)).toBe('F2|F2;+B|');
    expect(g.play('..BDL......').row(0)).toBe('|+B;F2|');
  });

  it('a flare renewed in time keeps its place; one shown as F1 is made anew', () => {
    expect(game('0B1/.../...').play('BDD.......', '.BDD').row(0)).toBe('F1|F2;+B|F2');
    expect(game('0B1/.../...').play('BDD........', '..BDD').row(0)).toBe('|+B;F2|F2');
  });
});

describe('power-ups', () => {
  it('Bomb+ adds a bomb in hand and to the maximum, Power+ adds range, and each pays 50', () => {
    const g = game('B0P/.../..1').play('BDL........UD');
    expect(g.player(0)).toBe('Bomb:2/2 Range:1 Alive 70');
    expect(g.play('RRU').player(0)).toBe('Bomb:2/2 Range:2 Alive 120');
  });

  it('everyone on the cell gets it', () => {
    const g = game('0P1/...').play('BDR........U', '...........L');
    expect([g.player(0), g.player(1), g.row(0)]).toEqual([
      'Bomb:1/1 Range:2 Alive 60',
      'Bomb:1/1 Range:2 Alive 50',
      '|0;1|',
    ]);
  });

  it('a player takes one even as it dies in the flare there, which pays nobody', () => {
    const g = game('0P1/...').play('BDR.......', '.........L');
    expect([g.player(1), g.scores()[0]]).toEqual(['Bomb:1/1 Range:2 Dead 50', 10]);
  });
});

describe('deaths', () => {
  it('a kill pays 500, and the victim leaves the board', () => {
    const g = game('01/..').play('BDR......');
    expect([g.scores(), g.row(0), g.state.isOver()]).toEqual([[500, 0], 'F2|F2', true]);
  });

  it("one's own bomb kills without points", () => {
    expect(game('0..1').play('B........').player(0)).toBe('Bomb:1/1 Range:1 Dead 0');
  });

  it('a shared kill pays each owner', () => {
    expect(game('021/.../...').play('BDD......', 'BDD').scores()).toEqual([500, 500, 0]);
  });

  it('a flare shown as F1 is safe to enter', () => {
    expect(game('0.1/...').play('BDR........', '..........L').row(0)).toBe('|1|');
  });

  it("a dead player's bomb ticks on and still scores", () => {
    const g = game('01.X/..../2..3').play('BDR..........', '..RBL');
    expect(g.player(1)).toBe('Bomb:1/1 Range:1 Dead 10');
  });

  it('everyone can die at once', () => {
    const g = game('01').play('B........', 'B');
    expect([g.player(0), g.player(1)]).toEqual(Array(2).fill('Bomb:1/1 Range:1 Dead 500'));
  });
});

describe('going offline', () => {
  it('a player that gives no move stays on the board for good, and can be killed', () => {
    const g = game('01./..2').play('BD', '-R');
    expect([g.player(1), g.row(0)]).toEqual(['Bomb:1/1 Range:1 Offline 0', 'B17|1|']);
    expect([g.play('R......').player(1), g.scores()[0]]).toEqual(['Bomb:1/1 Range:1 Dead 0', 500]);
  });

  it("an offline player's bomb still scores", () => {
    expect(game('0X.1/...2').play('BDR-.....').player(0)).toBe('Bomb:1/1 Range:1 Offline 10');
  });

  it('a player that dies on the turn it gives no move is dead, not offline', () => {
    expect(game('0..1').play('B.......-').player(0)).toContain('Dead');
  });
});

describe('the end', () => {
  it('comes when at most one player is alive, or at the turn limit', () => {
    expect(game('012').play('-').match.finished).toBe(false);
    expect(game('012').play('-', '-').match.finished).toBe(true);
    const g = game('01').wait(999);
    expect([g.match.finished, g.wait(1).match.finished]).toEqual([false, true]);
  });

  it('ranks by points, dead or alive, and equal points share a rank', () => {
    const g = game('0X.X1/...../..2..').play('B........', 'BDL');
    expect([0, 1, 2].map((seat) => rankOf(g.state, seat))).toEqual([1, 1, 3]);
  });
});

describe('in any match', () => {
  it('bombs are conserved, points never fall, and nobody stands in a flare', () => {
    fc.assert(
      fc.property(seeds, (seed) => {
        const { timeline } = randomMatch(seed);
        for (let turn = 1; turn <= timeline.turns; turn++) {
          const state = timeline.stateAt(turn);
          const owners = [...state.bombOwners.subarray(0, state.bombCount)].flatMap(seatsIn);
          const out = [...state.maxBombs].map((most, seat) => most - state.bombsInHand[seat]);
          expect(out).toEqual(out.map((_, seat) => owners.filter((owner) => owner === seat).length));
          expect(timeline.scores.every((scores) => scores[turn] >= scores[turn - 1])).toBe(true);
          expect(state.position.some((cell) => state.flareAt(cell) > 0 && state.playersAt(cell).length > 0)).toBe(
            false,
          );
        }
      }),
    );
  });

  it('a step on a copy, without events, gives the same position and leaves the original alone', () => {
    fc.assert(
      fc.property(seeds, (seed) => {
        const { timeline } = randomMatch(seed);
        const last = timeline.turns - 1;
        const original = timeline.stateAt(last);
        const copy = timeline.stateAt(0).copyFrom(original);
        step(copy, timeline.moves[last]);
        expect([copy, original]).toEqual([timeline.latest, timeline.stateAt(last)]);
      }),
    );
  });
});

import type { LogView, Place, ShownLine } from './view.js';

// All of these know only the turns that the view has scanned.

export function turnsWithHits(view: LogView): number[] {
  const turns: number[] = [];
  if (view.test.seeks) for (let turn = 0; turn <= view.source.lastTurn; turn++) if (view.hitsOn(turn)) turns.push(turn);
  return turns;
}

/** Such as "3 of 40", which counts the hits up to `place`. Nothing when the view seeks nothing. */
export function describeHits(view: LogView, { turn, row }: Place): string {
  if (!view.test.seeks) return '';
  const here = view.linesOn(turn)?.filter((line) => line.isHit && line.row <= row).length ?? view.hitsOn(turn);
  const turns = turnsWithHits(view);
  const sum = (some: number[]): number => some.reduce((count, each) => count + view.hitsOn(each), 0);
  if (turns.length === 0) return view.isScanned ? 'no hits' : 'looking...';
  const soFar = sum(turns.filter((each) => each < turn)) + here;
  if (soFar === 0) return `none yet; first on turn ${turns[0]}`;
  return `${soFar.toLocaleString('en')} of ${sum(turns).toLocaleString('en')}${view.isScanned ? '' : '+'}`;
}

/** The next or previous hit. It goes round at either end. `load` brings a turn of a long recording into memory. */
export function nextHit(
  view: LogView,
  from: Place,
  direction: 1 | -1,
  load?: (turn: number) => void,
): ShownLine | undefined {
  const hitsOn = (turn: number): ShownLine[] => {
    if (!view.linesOn(turn)) load?.(turn);
    const hits = view.linesOn(turn)?.filter(({ isHit }) => isHit) ?? [];
    return direction > 0 ? hits : hits.reverse();
  };
  const near = hitsOn(from.turn).find(({ row }) => direction * (row - from.row) > 0);
  if (near) return near;
  const turns = direction > 0 ? turnsWithHits(view) : turnsWithHits(view).reverse();
  const turn = turns.find((other) => direction * (other - from.turn) > 0) ?? turns.at(0);
  return turn === undefined ? undefined : hitsOn(turn)[0];
}

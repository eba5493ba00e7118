export interface Rect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** A number of cells, or an equal share of what the others leave. */
export type Size = number | 'rest';

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.max(lowest, Math.min(value, highest));
}

function cut(start: number, length: number, sizes: readonly Size[]): [start: number, length: number][] {
  let spare = sizes.reduce<number>((left, size) => (size === 'rest' ? left : left - size), length);
  let sharers = sizes.filter((size) => size === 'rest').length;
  let at = start;
  return sizes.map((size) => {
    const wanted = size === 'rest' ? Math.floor(spare / sharers--) : size;
    if (size === 'rest') spare -= wanted;
    const given = clamp(wanted, 0, start + length - at);
    at += given;
    return [at - given, given];
  });
}

export function splitRows(area: Rect, ...heights: Size[]): Rect[] {
  return cut(area.y, area.height, heights).map(([y, height]) => ({ ...area, y, height }));
}

export function splitColumns(area: Rect, ...widths: Size[]): Rect[] {
  return cut(area.x, area.width, widths).map(([x, width]) => ({ ...area, x, width }));
}

export function inset(area: Rect, sides: number, ends: number = 0): Rect {
  const [width, height] = [Math.max(0, area.width - 2 * sides), Math.max(0, area.height - 2 * ends)];
  return { x: area.x + sides, y: area.y + ends, width, height };
}

/** A box in the middle of `area`, no larger than it. */
export function centred(area: Rect, wantedWidth: number, wantedHeight: number): Rect {
  const [width, height] = [Math.min(wantedWidth, area.width), Math.min(wantedHeight, area.height)];
  return { x: area.x + ((area.width - width) >> 1), y: area.y + ((area.height - height) >> 1), width, height };
}

export const DRAWING_COLOURS = ['red', 'orange', 'yellow', 'green', 'cyan', 'blue', 'purple', 'pink', 'grey'] as const;
export type DrawingColour = (typeof DRAWING_COLOURS)[number];
export const DEFAULT_DRAWING_COLOUR: DrawingColour = 'cyan';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Mark {
  readonly type: 'mark';
  readonly at: Point;
  readonly colour?: DrawingColour;
  readonly text?: string;
}

export interface Path {
  readonly type: 'path';
  readonly cells: readonly Point[];
  readonly colour?: DrawingColour;
}

export interface HeatRow {
  readonly type: 'heat';
  readonly y: number;
  /** From x = 0. Null skips a cell, and so does a number that is not finite. */
  readonly values: readonly (number | null)[];
}

export interface Plot {
  readonly type: 'plot';
  readonly name: string;
  readonly value: number;
}

/** What a line of a bot's log draws. */
export type Drawing = Mark | Path | HeatRow | Plot;

export const DRAWING_FORMS: Readonly<Record<Drawing['type'], string>> = {
  mark: '@mark X,Y [COLOUR] [TEXT]',
  path: '@path X,Y X,Y... [COLOUR]',
  heat: '@heat ROW VALUE VALUE...',
  plot: '@plot NAME VALUE',
};

const KEYWORD = /^\s*@(mark|path|heat|plot)(?:\s+|$)/;
// Also as Python prints a tuple: (2, 3).
const POINT = /\(?(-?\d{1,9}), ?(-?\d{1,9})\)?(?:\s+|$)/y;
const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
// A search's table has these, as each language prints them, for the cells that it did not reach.
const NO_VALUE = /^(?:-|[-+]?(?:inf|infinity|nan)|none|null|undefined)$/i;
const OTHER_SPELLINGS: Readonly<Record<string, string>> = { gray: 'grey', white: 'grey', magenta: 'pink' };

function colourNamed(word: string): DrawingColour | undefined {
  const name = word.toLowerCase();
  return DRAWING_COLOURS.find((colour) => colour === name || colour === OTHER_SPELLINGS[name]);
}

function finiteNumber(word: string): number | undefined {
  return NUMBER.test(word) && Number.isFinite(Number(word)) ? Number(word) : undefined;
}

function leadingPoints(text: string, most: number): { points: Point[]; rest: string } {
  const points: Point[] = [];
  let end = 0;
  for (; points.length < most; end = POINT.lastIndex) {
    POINT.lastIndex = end;
    const found = POINT.exec(text);
    if (!found) break;
    points.push({ x: Number(found[1]), y: Number(found[2]) });
  }
  return { points, rest: text.slice(end) };
}

const PARSERS: Record<Drawing['type'], (text: string) => Drawing | undefined> = {
  mark(text) {
    const { points, rest } = leadingPoints(text, 1);
    const [word] = rest.split(/\s/, 1);
    const colour = colourNamed(word);
    const label = colour ? rest.slice(word.length).trimStart() : rest;
    return points[0] && { type: 'mark', at: points[0], ...(colour && { colour }), ...(label && { text: label }) };
  },
  path(text) {
    const { points, rest } = leadingPoints(text, Infinity);
    const colour = colourNamed(rest);
    return rest === '' || colour ? { type: 'path', cells: points, ...(colour && { colour }) } : undefined;
  },
  heat(text) {
    const [row, ...words] = text.split(/\s+/);
    const values = words.map((word) => finiteNumber(word) ?? (NO_VALUE.test(word) ? null : undefined));
    if (!/^\d{1,9}$/.test(row) || values.includes(undefined)) return undefined;
    return { type: 'heat', y: Number(row), values: values as (number | null)[] };
  },
  plot(text) {
    const words = text.split(/\s+/);
    const value = finiteNumber(words.pop() ?? '');
    return value === undefined || words.length === 0 ? undefined : { type: 'plot', name: words.join(' '), value };
  },
};

/** What a line sets out to draw, whether or not the rest of it is right. */
export function drawingTypeOf(line: string): Drawing['type'] | undefined {
  return KEYWORD.exec(line)?.[1] as Drawing['type'] | undefined;
}

export function parseDrawing(line: string): Drawing | undefined {
  const type = drawingTypeOf(line);
  return type && PARSERS[type](line.replace(KEYWORD, '').trimEnd());
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Six significant digits, which keep the rows of a large heat map within a turn's share of the log. */
function formatHeat(value: number | null): string {
  if (value === null || !Number.isFinite(value)) return '-';
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));
}

function wordsOf(drawing: Drawing): (string | number | undefined)[] {
  const point = ({ x, y }: Point): string => `${x},${y}`;
  switch (drawing.type) {
    case 'mark': {
      const text = oneLine(drawing.text ?? '');
      // A text such as "red zone" must not be read as a colour.
      const colour = drawing.colour ?? (colourNamed(text.split(' ')[0]) && DEFAULT_DRAWING_COLOUR);
      return [point(drawing.at), colour, text || undefined];
    }
    case 'path':
      return [...drawing.cells.map(point), drawing.colour];
    case 'heat':
      return [drawing.y, ...Array.from(drawing.values, formatHeat)];
    case 'plot':
      return [oneLine(drawing.name), drawing.value];
  }
}

/** One line, without its line end. */
export function formatDrawing(drawing: Drawing): string {
  return [`@${drawing.type}`, ...wordsOf(drawing)].filter((word) => word !== undefined).join(' ');
}

export function fitsBoard(drawing: Drawing, { width, height }: { width: number; height: number }): boolean {
  const isOnBoard = ({ x, y }: Point): boolean => x >= 0 && y >= 0 && x < width && y < height;
  if (drawing.type === 'heat') return drawing.y < height && drawing.values.length <= width;
  return drawing.type === 'plot' || (drawing.type === 'mark' ? [drawing.at] : drawing.cells).every(isOnBoard);
}

// Turns the cells of a terminal emulator into an SVG. Blocks and braille become shapes, so that no font leaves gaps.
import { cssColour } from '../../dist/src/engine/bomber/display/colours.js';

const [WIDTH, HEIGHT, MARGIN] = [9, 18, 10];
const [PAPER, INK] = ['#14161a', '#dcdcdc'];
const BLOCKS = { '█': [0, 1, 1], '▀': [0, 0.5, 1], '▒': [0, 1, 0.5], '░': [0, 1, 0.25] };
for (const [level, glyph] of [...'▁▂▃▄▅▆▇'].entries()) BLOCKS[glyph] = [(7 - level) / 8, (level + 1) / 8, 1];
const DOTS = [
  [0, 0],
  [0, 1],
  [0, 2],
  [1, 0],
  [1, 1],
  [1, 2],
  [0, 3],
  [1, 3],
];

/** Neighbouring cells that look alike, joined. A block only joins its own kind. */
function runsOf(line, columns) {
  const runs = [];
  for (let x = 0; x < columns; x++) {
    const cell = line.getCell(x);
    const glyph = cell.getChars() || ' ';
    const colours = [
      cell.isFgDefault() ? INK : cssColour(cell.getFgColor()),
      cell.isBgDefault() ? PAPER : cssColour(cell.getBgColor()),
    ];
    const [ink, paper] = cell.isInverse() ? colours.reverse() : colours;
    const kind = glyph in BLOCKS ? glyph : /[\u2800-\u28ff]/.test(glyph) ? 'dots' : cell.isBold() ? 'bold' : 'text';
    const last = runs.at(-1);
    if (last?.ink === ink && last.paper === paper && last.kind === kind) last.glyphs.push(glyph);
    else runs.push({ x, ink, paper, kind, glyphs: [glyph] });
  }
  return runs;
}

function drawRun({ x, ink, paper, kind, glyphs }, y) {
  const [left, top] = [MARGIN + x * WIDTH, MARGIN + y * HEIGHT];
  const block = (from, share, fill, opacity = 1) =>
    `<rect x="${left}" y="${top + from * HEIGHT}" width="${glyphs.length * WIDTH}" height="${share * HEIGHT}" fill="${fill}"${opacity < 1 ? ` opacity="${opacity}"` : ''}/>`;
  const background = paper === PAPER ? '' : block(0, 1, paper);
  if (kind in BLOCKS) return background + block(BLOCKS[kind][0], BLOCKS[kind][1], ink, BLOCKS[kind][2]);
  if (kind === 'dots') {
    const dotsOf = (glyph, at) =>
      DOTS.filter((_, bit) => (glyph.charCodeAt(0) >> bit) & 1).map(
        ([dx, dy]) => `M${left + at * WIDTH + 1 + dx * 4.5} ${top + 1 + dy * 4.5}h2v2h-2z`,
      );
    return `<path fill="${ink}" d="${glyphs.flatMap(dotsOf).join('')}"/>`;
  }
  const weight = kind === 'bold' ? ' font-weight="bold"' : '';
  const words = [...glyphs.join('').matchAll(/\S+/g)].map(({ 0: word, index }) => {
    const text = word.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    return `<text x="${left + index * WIDTH}" y="${top + 14}" textLength="${word.length * WIDTH}" fill="${ink}"${weight}>${text}</text>`;
  });
  return background + words.join('');
}

export function toSvg({ cols, rows, buffer }, title) {
  const [width, height] = [cols * WIDTH + 2 * MARGIN, rows * HEIGHT + 2 * MARGIN];
  const lines = Array.from({ length: rows }, (_, y) =>
    runsOf(buffer.active.getLine(y), cols)
      .map((run) => drawRun(run, y))
      .join(''),
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="14.95" shape-rendering="crispEdges">
<title>${title}</title>
<rect width="${width}" height="${height}" fill="${PAPER}"/>
${lines.join('\n')}
</svg>
`;
}

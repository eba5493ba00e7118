import { formatTranscript } from '../../../engine/bomber/transcript.js';
import { gameFileName, type NextStep, type PackedMatch, type PageLink, type SourceLines } from '../../data.js';
import { formatAddress } from '../address.js';
import { button, type Child, element, panel } from '../dom.js';
import { inputsOf, unpackMatch } from '../unpack.js';

/** It opens on the explanation, with the student's own player chosen. */
export function gameLink({ game, turn, seat, about, note }: PageLink, label: string = `Game ${game}`): HTMLElement {
  return element(
    'a',
    { href: formatAddress({ game, turn, seat, why: about && `${about}-${seat}` }), title: note },
    label,
  );
}

function saveButton(name: string, content: () => Iterable<string>): HTMLElement {
  return button(`Save ${name}`, () => {
    element('a', { href: URL.createObjectURL(new Blob([...content()])), download: name }).click();
  });
}

function sourceBlock({ first, named, lines }: SourceLines): HTMLElement {
  const width = `${first + lines.length}`.length;
  const rows = lines.map((line, index) =>
    element(first + index === named ? 'mark' : 'span', {}, `${`${first + index}`.padStart(width)} | ${line}\n`),
  );
  return element('pre', { class: 'source' }, ...rows);
}

function inputBlock(packed: PackedMatch, { seat, turn }: PageLink): HTMLElement {
  const inputs = inputsOf(unpackMatch(packed).match, seat, turn);
  const all = turn > 0 ? ` input.txt has turns 0 to ${turn}, to pipe into your program.` : '';
  return element(
    'div',
    {},
    element(
      'p',
      {},
      `The input that broke it.${all} `,
      saveButton('input.txt', () => inputs),
    ),
    element('pre', { class: 'input' }, inputs.at(-1)),
  );
}

/** What happened, where, and what to do. `packed` is the game of the step's link. */
export function nextStepPanel(step: NextStep, packed: PackedMatch | undefined): HTMLElement {
  const { what, link, quote, source, fix, commands, showsInput } = step;
  const saveGame = (): Child =>
    link && packed && saveButton(gameFileName(link.game), () => formatTranscript(unpackMatch(packed).match));
  return panel(
    'What to fix first',
    'step',
    element('p', { class: 'what' }, what),
    link && gameLink(link, `Watch it in game ${link.game}`),
    source && sourceBlock(source),
    quote && element('pre', { class: 'quote' }, quote),
    element('p', {}, element('strong', {}, 'Likely fix: '), fix),
    ...commands.flatMap(({ words, line, savesGame }) => [
      element('p', {}, `${words} `, savesGame && saveGame()),
      element('pre', { class: 'command' }, line),
    ]),
    showsInput && link && packed && inputBlock(packed, link),
  );
}

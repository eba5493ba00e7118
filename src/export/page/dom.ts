import { cssColour, SEAT_COLOURS } from '../../engine/bomber/display/colours.js';

export type Child = Node | string | false | undefined;
type Attributes = Readonly<Record<string, string | number | false | undefined>>;

function filled<Made extends Element>(made: Made, attributes: Attributes, children: readonly Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) made.setAttribute(name, String(value));
  }
  return fill(made, children);
}

/** Strings become text nodes: nothing on the page is ever parsed as HTML. */
export function fill<Parent extends Element>(parent: Parent, children: readonly Child[]): Parent {
  parent.replaceChildren();
  for (const child of children) if (child) parent.append(child);
  return parent;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** The page's policy forbids the style attribute, but not this. */
export function withStyle<Styled extends HTMLElement>(target: Styled, styles: Record<string, string>): Styled {
  for (const [name, value] of Object.entries(styles)) target.style.setProperty(name, value);
  return target;
}

export function button(label: Child, run: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const made = element('button', { type: 'button', ...attributes }, label);
  made.addEventListener('click', run);
  return made;
}

export function searchField(placeholder: string, label: string, value: string = ''): HTMLInputElement {
  return element('input', { type: 'search', placeholder, 'aria-label': label, value, autocapitalize: 'off' });
}

export function paragraph(text: string | undefined, className?: string): Child {
  return text && element('p', { class: className }, text);
}

export function panel(title: Child, className: string, ...children: Child[]): HTMLElement {
  return element('section', { class: `panel ${className}` }, element('h2', {}, title), ...children);
}

export function table(titles: readonly Child[], rows: readonly Child[], classes: readonly string[] = []): HTMLElement {
  const heads = titles.map((title, column) => element('th', { scope: 'col', class: classes[column] }, title));
  const made = element('table', {}, element('thead', {}, element('tr', {}, ...heads)), fill(element('tbody'), rows));
  return element('div', { class: 'scrolls' }, made);
}

export function tableRow(cells: readonly Child[], classes: readonly string[] = []): HTMLElement {
  return element('tr', {}, ...cells.map((cell, column) => element('td', { class: classes[column] }, cell)));
}

export function seatColour(seat: number): string {
  return cssColour(SEAT_COLOURS[seat]);
}

export function seatBadge(seat: number): HTMLElement {
  return withStyle(element('span', { class: 'seat' }, `${seat}`), { background: seatColour(seat) });
}

/** What a page shows at one address. */
export interface PageView {
  readonly root: HTMLElement;
  /** For a list: what a link back to it says. */
  readonly listTitle?: string;
  /** It is in the document, so its parts have sizes. */
  opened?(): void;
}

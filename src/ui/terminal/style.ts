/** Colours are numbers of the 256-colour palette. */
export interface Style {
  readonly fg?: number;
  readonly bg?: number;
  readonly bold?: boolean;
  readonly underline?: boolean;
  readonly inverse?: boolean;
  /** Its background is what makes it seen, so without colour it is inverse. */
  readonly standsOut?: boolean;
}

export interface Span {
  readonly text: string;
  readonly style: Style;
}

/** One line, plain or in styled parts. It may hold any outside text: drawing makes it safe. */
export type Text = string | Span | readonly (string | Span)[];

export const PLAIN: Style = {};

/** Middle tones, which read on a dark background and on a light one. */
export const Theme: Readonly<
  Record<'title' | 'strong' | 'muted' | 'accent' | 'good' | 'warning' | 'bad' | 'selected', Style>
> = {
  title: { fg: 32, bold: true },
  strong: { bold: true },
  muted: { fg: 244 },
  accent: { fg: 32 },
  good: { fg: 29 },
  warning: { fg: 166 },
  bad: { fg: 196 },
  selected: { fg: 231, bg: 24, bold: true, standsOut: true },
};

export function styled(text: string, style: Style): Span {
  return { text, style };
}

export function spansOf(text: Text): Span[] {
  const parts = typeof text === 'string' || 'text' in text ? [text] : text;
  return parts.map((part) => (typeof part === 'string' ? styled(part, PLAIN) : part));
}

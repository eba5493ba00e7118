/** What the address says after its `#`, such as `#game=7&turn=57&seat=2`: all that its sender saw. */
export interface PageAddress {
  /** On a site, a bot's name. Its rank would change with the next export. */
  readonly bot?: string;
  readonly game?: number;
  readonly turn?: number;
  /** Whose log and drawing. */
  readonly seat?: number;
  /** The explanation that stays in view: `fault-SEAT`, `death-SEAT`, `loss-SEAT` or `all`. */
  readonly why?: string;
  /** As `X,Y`. */
  readonly cell?: string;
  readonly filter?: readonly string[];
  /** The shapes of the lines that are hidden. */
  readonly unlike?: readonly string[];
  /** Seats. */
  readonly mute?: readonly string[];
  readonly find?: string;
  /** The log's top row, where that is not the usual one. */
  readonly row?: number;
  /** The switches that are on. */
  readonly show?: readonly string[];
}

export function parseAddress(hash: string): PageAddress {
  const fields = new URLSearchParams(hash.slice(1));
  const text = (name: string): string | undefined => fields.get(name) || undefined;
  const number = (name: string): number | undefined =>
    /^\d{1,9}$/.test(text(name) ?? '') ? Number(text(name)) : undefined;
  return {
    bot: text('bot'),
    game: number('game'),
    turn: number('turn'),
    seat: number('seat'),
    why: text('why'),
    cell: text('cell'),
    filter: fields.getAll('filter').filter(Boolean),
    unlike: fields.getAll('unlike'),
    mute: fields.getAll('mute'),
    find: text('find'),
    row: number('row'),
    show: fields.getAll('show'),
  };
}

export function formatAddress(address: PageAddress): string {
  const fields = Object.entries(address).flatMap(([name, values]) =>
    [values ?? []].flat().flatMap((value) => (value === '' ? [] : [[name, `${value}`]])),
  );
  return `#${new URLSearchParams(fields)}`;
}

import type { Key } from './terminal/keys.js';
import type { Binding } from './view.js';

/** A row of a table of keys. The manual is made from `keys`, `label` and `help`. */
export interface KeyRow<Host> extends Pick<Binding, 'keys' | 'label' | 'rank'> {
  readonly help: string;
  readonly hint?: string | ((host: Host) => string | undefined);
  when?(host: Host): boolean;
  isCostly?(host: Host): boolean;
  run(host: Host, key: Key): void;
}

/** Keys that work in one situation. Order decides nothing: two contexts share a key only if one `covers` the other. */
export interface KeyContext<Host> {
  readonly title: string;
  isOn?(host: Host): boolean;
  /** While it is on, these give up the keys that it has. */
  readonly covers?: readonly KeyContext<Host>[];
  readonly rows: readonly KeyRow<Host>[];
}

export function bindingsIn<Host>(contexts: readonly KeyContext<Host>[], host: Host): Binding[] {
  const active = contexts
    .filter((context) => context.isOn?.(host) ?? true)
    .map((context) => ({ context, rows: context.rows.filter((row) => row.when?.(host) ?? true) }));
  return active.flatMap(({ context, rows }) => {
    const covering = active.filter((other) => other.context.covers?.includes(context));
    const taken = covering.flatMap((other) => other.rows.flatMap(({ keys }) => keys));
    return rows.flatMap(({ keys, label, rank, help, hint, isCostly, run }): Binding[] => {
      const free = keys.filter((key) => !taken.includes(key));
      if (free.length === 0) return [];
      return [
        {
          keys: free,
          label: free.length === keys.length ? label : undefined,
          rank,
          help,
          hint: typeof hint === 'function' ? hint(host) : hint,
          group: context.title,
          isCostly: isCostly?.(host),
          run: (key) => run(host, key),
        },
      ];
    });
  });
}

/** Each key that has two meanings, neither of which covers the other. */
export function clashesIn<Host>(contexts: readonly KeyContext<Host>[]): string[] {
  const uses = contexts.flatMap((context) => context.rows.flatMap(({ keys }) => keys.map((key) => ({ context, key }))));
  return uses.flatMap(({ context, key }, index) =>
    uses
      .slice(index + 1)
      .filter((other) => other.key === key)
      .filter((other) => !context.covers?.includes(other.context) && !other.context.covers?.includes(context))
      .map((other) => `${key}: ${context.title}, ${other.context.title}`),
  );
}

/** What happened in a turn. `owners` and `killers` have a bit for each seat. */
export type GameEvent =
  | { readonly type: 'pickup'; readonly seat: number; readonly powerUp: 'Bomb+' | 'Power+' }
  | { readonly type: 'explosion'; readonly cell: number; readonly owners: number; readonly covered: number[] }
  | { readonly type: 'wall'; readonly cell: number; readonly owners: number }
  | { readonly type: 'death'; readonly seat: number; readonly cell: number; readonly killers: number }
  | { readonly type: 'drop'; readonly seat: number; readonly cell: number }
  | { readonly type: 'offline'; readonly seat: number };

export const Points = { Wall: 10, PowerUp: 50, Kill: 500 } as const;

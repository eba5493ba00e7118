/** What the address says after its `#`, such as `#game=7&turn=57`. */
export interface PageAddress {
  readonly game?: number;
  readonly turn?: number;
  readonly bot?: number;
}

export function currentRoute(): PageAddress {
  const fields = [...new URLSearchParams(location.hash.slice(1))].filter(([, value]) => /^\d+$/.test(value));
  return Object.fromEntries(fields.map(([name, value]) => [name, Number(value)]));
}

export function linkTo(route: PageAddress): string {
  return `#${Object.entries(route)
    .map(([name, value]) => `${name}=${value}`)
    .join('&')}`;
}

/** What seats are called in the protocol and on screen: seats that share a name become `name@SEAT`. */
export function labelSeats(names: readonly string[]): string[] {
  return names.map((name, seat) => (names.indexOf(name) === names.lastIndexOf(name) ? name : `${name}@${seat}`));
}

/** The name that a seat's bot knows itself by: its label, less what `labelSeats` added. */
export function ownName(labels: readonly string[], seat: number): string {
  const suffix = `@${seat}`;
  if (!labels[seat].endsWith(suffix)) return labels[seat];
  const name = labels[seat].slice(0, -suffix.length);
  return labels.some((label, other) => other !== seat && label === `${name}@${other}`) ? name : labels[seat];
}

/** Takes an event's listeners off, and returns what puts them back. */
export function muteEvent(emitter: NodeJS.EventEmitter, event: string, standIn?: () => void): () => void {
  const listeners = emitter.listeners(event) as (() => void)[];
  // First, so that a signal is never without a listener in between.
  if (standIn) emitter.on(event, standIn);
  for (const listener of listeners) emitter.off(event, listener);
  return () => {
    for (const listener of listeners) emitter.on(event, listener);
    if (standIn) emitter.off(event, standIn);
  };
}

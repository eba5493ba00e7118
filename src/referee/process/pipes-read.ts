/** Resolves once what is in the pipes now has been read: after two passes of the loop, as this one may have polled. */
export function pipesRead(): Promise<void> {
  return new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
}

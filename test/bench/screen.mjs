import { PassThrough, Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { App } from '../../dist/src/ui/app.js';

/** An app on a 160x50 terminal that discards what it is sent. */
export function openApp() {
  const input = new PassThrough();
  const output = Object.assign(new Writable({ write: (_bytes, _encoding, done) => done() }), {
    columns: 160,
    rows: 50,
    isTTY: true,
  });
  const app = new App({ input, output, env: { LANG: 'C.UTF-8' } });
  const press = (keys) => {
    input.write(keys);
    return setImmediate();
  };
  return { app, press };
}

import type { App } from '../app.js';
import type { View } from '../view.js';
import { drawBox } from './panel.js';
import { bar } from './text.js';

export type ReportProgress = (done: number, total: number, what: string) => void;

/** Shows a bar while `job` runs, then gives its result to `then`. Esc and quitting cancel it. */
export function withProgress<Result>(
  app: App,
  title: string,
  job: (report: ReportProgress, signal: AbortSignal) => Promise<Result>,
  then: (result: Result) => void,
): void {
  const stop = new AbortController();
  let [text, fraction] = ['', 0];
  const dialog: View = {
    isOverlay: true,
    draw(canvas, area): void {
      const inside = drawBox(canvas, area, { title, width: 46, height: 2 });
      canvas.writeLines(inside, [text, bar(fraction, inside.width)]);
    },
    bindings: () => [{ keys: ['escape'], hint: 'cancel', run: () => app.pop(dialog) }],
    interceptQuit(): boolean {
      app.pop(dialog);
      return false;
    },
    close: () => stop.abort(),
  };
  const report: ReportProgress = (done, total, what) => {
    [text, fraction] = [`${done} of ${total} ${what}`, done / (total || 1)];
    app.redraw();
  };
  const unlessCancelled =
    <Value>(next: (value: Value) => void) =>
    (value: Value): void => {
      if (stop.signal.aborted) return;
      app.pop(dialog);
      next(value);
    };
  app.push(dialog);
  job(report, stop.signal)
    .then(
      unlessCancelled(then),
      unlessCancelled((error) => app.report(error)),
    )
    .catch((error) => app.report(error));
}

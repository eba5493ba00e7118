import { InputError, JobError } from '../../../engine/errors.js';
import { type MatchPlan, type PreparedMatch, prepareMatch, watchedPaths } from '../../../referee/plan.js';
import type { App } from '../../app.js';
import { splitRows } from '../../terminal/geometry.js';
import { styled, Theme } from '../../terminal/style.js';
import type { View } from '../../view.js';
import { drawHeader } from '../../widgets/panel.js';
import { AutoRerun } from './auto-rerun.js';
import { BUILD_FAILED, drawBuildError } from './build-error.js';
import { editBots } from './edit.js';

/** How a build went, and when it began. A save since then is not in it. */
export type Build = { readonly since: number } & ({ readonly prepared: PreparedMatch } | { readonly error: string });

export async function tryBuild(plan: MatchPlan): Promise<Build> {
  const since = Date.now();
  try {
    return { since, prepared: await prepareMatch(plan) };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof JobError)) throw error;
    return { since, error: error.message };
  }
}

/** The first build of `--watch`. It throws what no save could mend, such as a mistyped name. */
export async function firstBuild(plan: MatchPlan): Promise<Build> {
  const build = await tryBuild(plan);
  if ('prepared' in build) return build;
  const bots = plan.bots.map((bot) => (watchedPaths({ ...plan, bots: [bot] }).length > 0 ? 'idle' : bot));
  await prepareMatch({ ...plan, bots, classpath: undefined });
  if (watchedPaths(plan).length === 0) throw new InputError(build.error);
  return build;
}

/** Shows why the bots do not build, until a save mends that. */
export function awaitGoodBuild(
  app: App,
  plan: MatchPlan,
  failed: Extract<Build, { error: string }>,
  play: (prepared: PreparedMatch, since: number) => void,
): void {
  let [error, isBuilding, isClosed] = [failed.error, false, false];
  const rebuild = async (): Promise<void> => {
    isBuilding = true;
    app.redraw();
    const build = await tryBuild(plan);
    isBuilding = false;
    app.redraw();
    if (isClosed) return;
    if ('error' in build) {
      error = build.error;
      return autoRerun.follow(plan, undefined, build.since);
    }
    app.pop(view);
    play(build.prepared, build.since);
  };
  const autoRerun = new AutoRerun({
    rerun: () => rebuild().catch((problem) => app.report(problem)),
    isCatchingUp: () => false,
    say: () => {},
  });
  const view: View = {
    draw(canvas, area): void {
      const [header, body] = splitRows(area, 1, 'rest');
      drawHeader(canvas, header, styled(isBuilding ? 'building...' : autoRerun.status, Theme.accent));
      drawBuildError(canvas, body, error, 'the next save is built and played', 1);
    },
    bindings: () => [
      { keys: ['B'], hint: 'whole error', run: () => app.notify(BUILD_FAILED, error) },
      { keys: ['i'], hint: 'edit', run: () => editBots(app, watchedPaths(plan)) },
      { keys: ['R'], hint: 'build again', run: () => app.waitFor(rebuild(), 'Building the bots...') },
      { keys: ['escape'], hint: 'back', isCostly: true, run: () => app.pop(view) },
    ],
    close(): void {
      isClosed = true;
      autoRerun.close();
    },
  };
  app.push(view);
  autoRerun.follow(plan, undefined, failed.since);
}

import { Tuning } from '../../../engine/contest/formats/tuning.js';
import type { Standing } from '../../../engine/contest/standings.js';
import type { TournamentFolder } from '../../../repository/tournaments/folder.js';
import type { Canvas } from '../../terminal/canvas.js';
import { inset, type Rect, splitRows } from '../../terminal/geometry.js';
import { styled, Theme } from '../../terminal/style.js';
import type { Binding } from '../../view.js';
import { wrapAll } from '../../widgets/text.js';
import { RESULT_KEYS } from '../result-keys.js';
import { parameterPaths, versionPaths } from './paths.js';
import { type Path, PathsPane } from './paths-pane.js';

/** What a results screen can show in place of its tables: a tuning run's parameters, or ratings by version. */
export class Charts {
  isShown: boolean;
  private readonly tuning: Tuning | undefined;
  private readonly pane: PathsPane;
  private versions: readonly Path[] = [];

  constructor({ format }: TournamentFolder) {
    this.tuning = format instanceof Tuning ? format : undefined;
    this.isShown = this.tuning !== undefined;
    this.pane = new PathsPane(this.tuning ? 'Best values so far' : 'Rating by version');
  }

  show(standings: readonly Standing[]): void {
    this.versions = versionPaths(standings);
  }

  /** The key that changes between charts and tables, if there is anything to chart. */
  toggle(): Binding | undefined {
    const { tuning, isShown } = this;
    if (isShown ? tuning && !tuning.record.test : !tuning && this.versions.length === 0) return undefined;
    const hints = tuning ? ['charts', 'the test'] : ['versions', 'standings'];
    const run = (): void => {
      this.isShown = !isShown;
    };
    return { ...RESULT_KEYS.charts, hint: hints[Number(isShown)], run };
  }

  draw(canvas: Canvas, area: Rect): void {
    if (!this.tuning) return this.pane.draw(canvas, area, this.versions);
    const { record, isOver } = this.tuning;
    const stage = isOver ? 'Tuned' : record.test ? 'Testing' : 'Best so far';
    const lines = wrapAll(
      [[styled(`${stage}: `, Theme.muted), styled(record.bot, Theme.strong)]],
      area.width - 2,
    ).slice(0, 3);
    const [charts, bottom] = splitRows(area, 'rest', lines.length);
    this.pane.draw(canvas, charts, parameterPaths(record, isOver));
    canvas.writeLines(inset(bottom, 1), lines);
  }
}

import { GENERATED } from '../../engine/bomber/generate.js';
import { seatsOn } from '../../engine/bomber/map.js';
import { bundledMapNames, readMap } from '../../repository/maps.js';
import type { App } from '../app.js';
import { type Picking, pickFile } from './file-picker.js';

export function pickMap(app: App, onPick: Pick<Picking, 'onPick' | 'onPickMany'>): void {
  const about = (name: string): string => {
    const map = readMap(name);
    return `${map.rows[0].length} by ${map.rows.length}, up to ${seatsOn(map)} players`;
  };
  pickFile(app, {
    title: 'Map',
    builtIn: {
      ...Object.fromEntries(bundledMapNames().map((name) => [name, about(name)])),
      [GENERATED]: 'a new symmetric map each match',
    },
    accepts: (file) => /\.(txt|map|in)$/i.test(file),
    prompt: 'the path of a map',
    ...onPick,
  });
}

// How opening a download grows with the class.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { findCandidates, shownNames } from '../../dist/src/referee/contest/candidates.js';
import { race, report } from './measure.mjs';

const SIZES = [100, 1000];
const FILES_EACH = 3;

const root = fs.mkdtempSync(path.join(os.tmpdir(), 'blastdeck-bench-'));
try {
  const jobs = SIZES.map((students) => {
    const folder = path.join(root, `${students}`);
    fs.mkdirSync(folder);
    for (let upload = 0; upload < students * FILES_EACH; upload++) {
      const name = `student_${upload % students}_${upload}_part${upload}-1.py`;
      fs.writeFileSync(path.join(folder, name), 'print(">> STAY")\n'.repeat(200));
    }
    return async () => shownNames((await findCandidates([folder])).candidates, []);
  });
  const [small, large] = await race(jobs, 3);
  report(`open a Canvas download of ${SIZES[0]} students`, `${Math.round(small)} ms`);
  report('ten times as many students', `${(large / small).toFixed(1)} times as long`);
} finally {
  fs.rmSync(root, { recursive: true, force: true });
}

// How importing a class grows with its bytes, and what importing it again costs.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { Contest } from '../../dist/src/contest/contest.js';
import { roundRobinRequest } from '../../dist/src/engine/contest/formats/round-robin.js';
import { STAY, shellBot, workAmong } from './contest.mjs';
import { report } from './measure.mjs';

const KILOBYTES = 500;
const HAND_OUT = randomBytes(KILOBYTES * 1000);
workAmong({});

function writeClass(folder, students) {
  for (let student = 1; student <= students; student++) {
    const own = path.join(folder, `student-${student}_${student}_assignsubmission_file`);
    fs.mkdirSync(own, { recursive: true });
    fs.writeFileSync(path.join(own, 'bot.sh'), shellBot(STAY, `# ${student}`));
    fs.writeFileSync(path.join(own, 'weights.bin'), randomBytes(KILOBYTES * 1000));
    fs.writeFileSync(path.join(own, 'book.bin'), HAND_OUT);
  }
}

async function importOf(folder, amend) {
  const [start, copied] = [performance.now(), { count: 0 }];
  const plan = { bots: [folder], out: `${folder}-results`, format: roundRobinRequest(1), sandbox: false, amend };
  const contest = await Contest.prepare(plan, { progress: (step) => (copied.count += Number(step === 'copied')) });
  const seconds = (performance.now() - start) / 1000;
  await contest.play(() => {}, AbortSignal.abort());
  return { seconds, copied: copied.count };
}

function megabytesIn(folder) {
  const statuses = fs.readdirSync(folder, { recursive: true }).map((name) => fs.statSync(path.join(folder, name)));
  const sizes = new Map(statuses.filter((status) => status.isFile()).map(({ ino, size }) => [ino, size]));
  return Math.round([...sizes.values()].reduce((sum, size) => sum + size, 0) / 1e6);
}

for (const [folder, students] of Object.entries({ warm: 5, small: 50, large: 200 })) writeClass(folder, students);
await importOf('warm');
const [small, large, again] = [await importOf('small'), await importOf('large'), await importOf('large', true)];
report(`import 200 students, ${megabytesIn('large')} MB`, `${large.seconds.toFixed(1)} s`);
report('against a quarter of the bytes', `${(large.seconds / small.seconds).toFixed(1)} times as long`, 'about 4');
report('stored, with the file that all hold once', `${megabytesIn('large-results/bots')} MB`);
report('the same class again', `${again.seconds.toFixed(1)} s, ${again.copied} copied`, '0 copied');

import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { unpackArchive } from '../../src/repository/archives/unpack.js';
import { manualFiles } from '../support/class.js';
import { blastdeck } from '../support/command.js';
import { jsonOf, QUICK } from '../support/contest.js';
import { scratchFolder } from '../support/scratch.js';

it("a zip holds each student's own page, is private, and replaces only itself", async () => {
  const cwd = scratchFolder(manualFiles());
  const at = (name: string) => path.join(cwd, name);
  const exportTo = (out: string) => blastdeck(['export', 'results', '--each', '--out', out], { cwd });
  await jsonOf(cwd, 'tournament', 'download.zip', 'idle', ...QUICK, '--games', '3', '--out', 'results');
  await exportTo('feedback.zip');
  expect(await exportTo('feedback.zip')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('2 pages in feedback.zip'),
  });
  expect(fs.statSync(at('feedback.zip')).mode & 0o077).toBe(0);
  await unpackArchive(at('feedback.zip'), at('pages'), { maxFiles: 9, maxMegabytes: 9, depth: 1 });
  const { pages } = await jsonOf(cwd, 'export', 'results', '--each', '--out', 'folder');
  expect(fs.readdirSync(at('pages'))).toHaveLength(2);
  for (const id of [1, 2]) {
    const own = fs.readFileSync(at(pages.find(({ bot }) => bot === `student-${id}`).file));
    expect(own.equals(fs.readFileSync(at(`pages/student-${id}_${id}_assignsubmission_file/report.html`)))).toBe(true);
  }
  expect(await exportTo('download.zip')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('would be lost'),
  });
  expect(fs.readFileSync(at('download.zip'))).toEqual(manualFiles()['download.zip']);
});

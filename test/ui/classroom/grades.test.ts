import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Grade } from '../../../src/classroom/grading/grading.js';
import { histogramOf } from '../../../src/classroom/grading/histogram.js';
import { openHome } from '../../../src/ui/home.js';
import { manualFiles } from '../../support/class.js';
import { rowsOf } from '../../support/contest.js';
import { scratchFolder } from '../../support/scratch.js';
import { openScreen } from '../../support/screen.js';

it('a teacher goes from the home screen to grades and feedback, and sees the grades before they are written', async () => {
  const folder = scratchFolder(manualFiles());
  const at = (name: string) => path.join(folder, name);
  const screen = await openScreen(openHome);
  const choose = async (label: string) => {
    if (!screen.text().includes(`> ${label}`)) await screen.click(label);
    await screen.press('enter');
  };
  const answer = async (label: string, text: string) => {
    await choose(label);
    await screen.press('ctrl-u');
    await screen.paste(text);
    await screen.press('enter');
  };
  await choose('Grade a class');
  await choose('Play a download');
  await answer('Type it', at('download.zip'));
  expect(screen.text()).toMatch(/random.*\n.*greedy.*\n.*champion/);
  await screen.click('champion');
  await screen.press('x', 'up', 'x');
  await answer('Games', '3');
  await answer('Turns', '5');
  await choose('Sandbox');
  await choose('Sandbox');
  await screen.press('s');
  await screen.shows('g grade');
  await screen.press('g');
  await answer('Type it', at('worksheet.csv'));
  await answer('Scale', 'random=70,gredy=80');
  await screen.shows('no bot "gredy" played');
  await answer('Scale', 'random=70,student-1=70');
  await screen.shows(/70 2 █+/);
  expect(screen.text()).toMatch(/student-3 +No submission/);
  expect(fs.existsSync(at('grades.csv'))).toBe(false);

  await answer('Write the grades', at('download.zip'));
  await screen.shows('choose another');
  await screen.press('escape', 'w', 'enter');
  await screen.shows('Wrote 2 grades');
  expect(rowsOf(at('grades.csv')).map(({ Grade }) => Grade)).toEqual(['70', '70', '', '']);
  await screen.press('escape');
  await answer('Write the feedback', at('feedback.zip'));
  await screen.shows('Wrote 2 pages');
  expect(fs.readFileSync(at('feedback.zip')).includes('student-2_2_assignsubmission_file/report.html')).toBe(true);
});

it('a histogram fits its rows, and counts everybody once, in the row that has their grade', () => {
  const grade = fc.record({
    grade: fc.nat(100_000).map((hundredths) => hundredths / 100),
    rating: fc.constantFrom(1, 1, undefined),
  });
  fc.assert(
    fc.property(fc.array(grade), (grades) => {
      const bins = histogramOf(grades as Grade[], {}, 10);
      expect(bins.length).toBeLessThanOrEqual(10);
      expect(bins.reduce((sum, { count }) => sum + count, 0)).toBe(grades.length);
      const played = grades.filter(({ rating }) => rating).map(({ grade }) => grade);
      for (const { label, count } of bins.filter((bin) => bin.label !== 'did not play')) {
        const [from, to = Infinity] = label.split(' to ').map(Number);
        expect(played.filter((grade) => grade >= from && grade < to)).toHaveLength(count);
      }
    }),
  );
});

import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { candidatesFor, distinctNames } from '../../../src/referee/contest/candidates.js';
import { scratchFolder } from '../../support/scratch.js';

const CLASS = {
  'class/ana/main.py': '',
  'class/ana/test.py': '',
  'class/bo/Bot.js': '',
  'class/cy.py': '',
  'class/cy.js': '',
};

function found(files: Record<string, string>, ...specs: string[]) {
  const folder = scratchFolder(files);
  const places = specs.map((spec) => (fs.existsSync(path.join(folder, spec)) ? path.join(folder, spec) : spec));
  const candidates = candidatesFor(places, undefined).map(({ spec }) => spec);
  return distinctNames(candidates, []);
}

it('a folder of submissions gives a bot for each file and subfolder, with or without other bots', () => {
  expect(found(CLASS, 'class')).toEqual(['ana', 'bo', 'cy.js', 'cy.py']);
  expect(found(CLASS, 'class', 'greedy')).toEqual(['ana', 'bo', 'cy.js', 'cy.py', 'greedy']);
});

it('folders named one by one, as a shell pattern does, are a bot each', () => {
  expect(found(CLASS, 'class/ana', 'class/bo', 'class/cy.py')).toEqual(['ana', 'bo', 'cy']);
});

it('two classes can meet, and namesakes are told apart by their folders', () => {
  expect(found({ 'a/ana.py': '', 'a/bo.py': '', 'b/ana.py': '', 'b/cy.py': '' }, 'a', 'b')).toEqual([
    'a/ana',
    'bo',
    'b/ana',
    'cy',
  ]);
});

it('helper classes and compiled copies beside a Java bot are not submissions', () => {
  const files = {
    'class/Ana.java': 'class Ana { Node n; static void main() {} }',
    'class/Node.java': 'class Node {}',
    'class/Ana.class': '',
    'class/Ana$1.class': '',
    'class/Bo.java': '',
  };
  expect(found(files, 'class')).toEqual(['Ana', 'Bo']);
});

it('names are always distinct', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom('idle', 'a=idle', 'a-2=idle', 'idle-2=greedy', 'idle=greedy')), (specs) => {
      expect(new Set(distinctNames(specs, [])).size).toBe(specs.length);
    }),
  );
});

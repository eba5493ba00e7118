import fs from 'node:fs';
import path from 'node:path';

function noticeOf(folder) {
  const read = (name) => fs.readFileSync(path.join(folder, name), 'utf8');
  const { name, version, license, author } = JSON.parse(read('package.json'));
  const file = fs.readdirSync(folder).find((entry) => /^(licen[cs]e|copying)/i.test(entry));
  if (!file && !license) throw new Error(`${name} states no licence, so it cannot be bundled`);
  const text = file ? read(file).trim() : `${license} licence, by ${author?.name ?? author}. It has no licence file.`;
  return `${name} ${version}\n\n${text}\n`;
}

/** The licences of the packages that these modules come from, which must go with their code. */
export function licencesOf(moduleIds) {
  const folders = moduleIds.flatMap(
    (id) => id.replaceAll('\\', '/').match(/^[^\0]*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const notices = [...new Set(folders)].map(noticeOf).sort();
  return ['The files in this folder hold code of these packages.\n', ...notices].join(`\n${'-'.repeat(80)}\n`);
}

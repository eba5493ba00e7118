import type { Endings, Toolchain } from '../builds/toolchain.js';
import { extensionOf } from '../sources/files.js';
import { c, cpp } from './c.js';
import { commands } from './commands.js';
import { executable } from './executable.js';
import { go } from './go.js';
import { java } from './java.js';
import { jar, javaClass } from './java-built.js';
import { javascript } from './javascript.js';
import { python } from './python.js';
import { rust } from './rust.js';
import { namesOwnRuntime, script } from './script.js';
import { typescript } from './typescript.js';

/** A file, or a project folder, goes to the first that recognises it. */
export const TOOLCHAINS: readonly Toolchain[] = [
  commands,
  rust,
  go,
  javascript,
  typescript,
  python,
  java,
  javaClass,
  jar,
  c,
  cpp,
  script,
  executable,
];

export function toolchainOf(file: string): Toolchain | undefined {
  const ending = extensionOf(file);
  const fits = ({ recognises, endings }: Toolchain): boolean | undefined =>
    recognises?.(file) ?? endings.programs?.includes(ending);
  return namesOwnRuntime(file) ? script : TOOLCHAINS.find(fits);
}

export function endingsOf(kind: keyof Endings): string[] {
  return TOOLCHAINS.flatMap(({ endings }) => endings[kind] ?? []);
}

/** Whether a name ends as files of that kind do, in any language. */
export function endsLike(kind: keyof Endings, name: string): boolean {
  return endingsOf(kind).some((ending) => name.toLowerCase().endsWith(ending.toLowerCase()));
}

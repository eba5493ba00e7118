import fs from 'node:fs';
import path from 'node:path';
import { readBytes, readStart } from '../../../repository/files.js';
import { platform } from '../../platform/index.js';
import type { Program } from '../../runner/program.js';
import { build } from '../builds/build.js';
import { nativeProgram } from '../builds/native.js';
import type { BuildJob, Toolchain } from '../builds/toolchain.js';
import type { Code } from '../sources/code.js';
import { extensionOf } from '../sources/files.js';

const PROGRAM_MEGABYTES = 512;
const NATIVE_START = platform.isWindows ? /^4d5a/ : /^(7f454c46|cffaedfe|cafebabe)/;

/** A file that may be run but not read starts with nothing. */
export function startOf(file: string, bytes: number): Buffer {
  try {
    return readStart(file, bytes);
  } catch {
    return Buffer.alloc(0);
  }
}

/** By its content: a zip loses the run bit, and disks made for Windows set it on every file. */
export function isNativeProgram(file: string): boolean {
  return !/^\.(o|so|dylib|dll|class)$/.test(extensionOf(file)) && NATIVE_START.test(startOf(file, 4).toString('hex'));
}

/** Only what is looked for in code, since machine code holds any short word by chance. */
function read(file: string): Code {
  const bytes = startOf(file, 1).length > 0 ? readBytes(file, PROGRAM_MEGABYTES) : Buffer.alloc(0);
  const strings = ['>> ', 'BLASTDECK_SEAT', 'BLASTDECK_NAME'].filter((text) => bytes.includes(text));
  return { text: strings.join(' '), bare: '', strings };
}

export const executable: Toolchain = {
  kind: 'built',
  endings: { built: ['.exe'] },
  recognises: (file: string): boolean => isNativeProgram(file) || platform.isExecutable(file),
  isProgram: (file: string): boolean =>
    isNativeProgram(file) || (platform.isWindows && /(?<![\\/](gradlew|mvnw))\.(bat|cmd)$/i.test(file)),
  read,
  async build(job: BuildJob): Promise<Program> {
    if (platform.isExecutable(job.entry)) return { argv: [job.entry] };
    const name = path.basename(job.entry);
    const built = await build(job, { tools: [], inputs: [job.entry], settings: 'run bit' }, async ({ output }) => {
      fs.copyFileSync(job.entry, path.join(output, name));
      fs.chmodSync(path.join(output, name), 0o755);
    });
    return nativeProgram(job, path.join(built, name));
  },
};

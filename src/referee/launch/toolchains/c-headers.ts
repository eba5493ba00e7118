import fs from 'node:fs';
import path from 'node:path';
import { readText } from '../../../repository/files.js';
import type { BuildStep } from '../builds/build.js';
import { cachedFolder, keyOf } from '../builds/cache.js';
import { SOURCE_MEGABYTES } from '../sources/code.js';

// Only GCC's library has <bits/stdc++.h>, which many who write C++ for contests include.

export const C_FILE: RegExp = /\.(c|cc|cpp|cxx|h|hh|hpp|hxx|inc)$/i;
const HEADERS = `cassert cctype cerrno cfenv cfloat cinttypes climits clocale cmath csetjmp csignal cstdarg cstddef cstdint
  cstdio cstdlib cstring ctime cwchar cwctype algorithm array atomic bitset chrono complex condition_variable deque
  exception forward_list fstream functional future initializer_list iomanip ios iostream istream iterator limits list
  locale map memory mutex new numeric ostream queue random ratio regex set sstream stack stdexcept streambuf string
  system_error thread tuple type_traits typeindex typeinfo unordered_map unordered_set utility valarray vector any
  charconv filesystem optional shared_mutex string_view variant bit compare concepts format numbers ranges span`;
const ALL_IN_ONE = [
  ...['#if __has_include_next(<bits/stdc++.h>)', '#include_next <bits/stdc++.h>', '#else'],
  ...HEADERS.split(/\s+/).map((name) => `#if __has_include(<${name}>)\n#include <${name}>\n#endif`),
  '#endif\n',
].join('\n');

/** Gives any C++ compiler that header, if one of `files` asks for it. */
export async function withAllInOneHeader(files: readonly string[]): Promise<Pick<BuildStep, 'env' | 'readable'>> {
  if (!files.some((file) => C_FILE.test(file) && readText(file, SOURCE_MEGABYTES).includes('bits/stdc++.h'))) return {};
  const folder = await cachedFolder(keyOf([ALL_IN_ONE]), async (draft) => {
    fs.mkdirSync(path.join(draft, 'bits'));
    fs.writeFileSync(path.join(draft, 'bits', 'stdc++.h'), ALL_IN_ONE);
  });
  const CPLUS_INCLUDE_PATH = [process.env.CPLUS_INCLUDE_PATH, folder].filter(Boolean).join(path.delimiter);
  return { env: { CPLUS_INCLUDE_PATH }, readable: [folder] };
}

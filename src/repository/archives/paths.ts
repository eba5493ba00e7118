import path from 'node:path';

/** Most disks take 255, and a name that clashes needs room for its number. */
const MAX_NAME_BYTES = 240;
const MAX_EXTENSION_LENGTH = 16;

function shortened(name: string): string {
  if (Buffer.byteLength(name) <= MAX_NAME_BYTES) return name;
  const extension = path.extname(name).slice(0, MAX_EXTENSION_LENGTH);
  const room = new Uint8Array(MAX_NAME_BYTES - Buffer.byteLength(extension));
  return name.slice(0, new TextEncoder().encodeInto(name, room).read) + extension;
}

export function allowedOnWindows(name: string): string {
  return name
    .replace(/[<>:"|?*\p{Cc}]|[. ]$/gu, '_')
    .replace(/^(?=(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$))/i, '_');
}

/**
 * An entry's name as the parts of a path that this system can create, or undefined if it leads out of the folder.
 * A full path is taken as starting in the folder, as tar and unzip take it.
 */
export function safePartsOf(name: string, platform: string = process.platform): string[] | undefined {
  const parts = name
    .replace(/^[a-z]:(?=[\\/])/i, '')
    .split(/[\\/]/)
    .filter((part) => part !== '' && part !== '.');
  if (parts.includes('..')) return undefined;
  return parts
    .map((part) => shortened(part.replaceAll('\0', '_').normalize('NFC')))
    .map((part) => (platform === 'win32' ? allowedOnWindows(part) : part));
}

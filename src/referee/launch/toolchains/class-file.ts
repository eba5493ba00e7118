/** What a compiled Java class says about itself. */
export interface ClassFile {
  /** With its package. */
  readonly name: string;
  /** The oldest Java that runs it. */
  readonly release: number;
  /** The other classes that it uses, as paths: `java/lang/String`. */
  readonly classes: readonly string[];
  /** Its string literals. */
  readonly strings: readonly string[];
  /** All the text in it, the names of methods included. */
  readonly texts: readonly string[];
}

const VERSION_ABOVE_RELEASE = 44;
const [TEXT, LONG, DOUBLE, CLASS, STRING] = [1, 5, 6, 7, 8];
/** By tag: the bytes that follow it, for each kind of constant but text. */
const CONSTANT_SIZES = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];

/** Reads the constant pool. Undefined for anything but a class file. */
export function parseClassFile(bytes: Buffer): ClassFile | undefined {
  try {
    if (bytes.readUInt32BE(0) !== 0xcafebabe) return undefined;
    const starts = [0];
    let at = 10;
    while (starts.length < bytes.readUInt16BE(8)) {
      const tag = bytes.readUInt8(at);
      // Longs and doubles take two places.
      starts.push(...(tag === LONG || tag === DOUBLE ? [at, 0] : [at]));
      at += 1 + (tag === TEXT ? 2 + bytes.readUInt16BE(at + 1) : CONSTANT_SIZES[tag]);
    }
    const textAt = (start: number): string =>
      bytes.toString('utf8', start + 3, start + 3 + bytes.readUInt16BE(start + 1));
    const textOf = (start: number): string => textAt(starts[bytes.readUInt16BE(start + 1)]);
    const withTag = (tag: number): number[] => starts.filter((start) => start > 0 && bytes[start] === tag);
    return {
      name: textOf(starts[bytes.readUInt16BE(at + 2)]).replaceAll('/', '.'),
      release: bytes.readUInt16BE(6) - VERSION_ABOVE_RELEASE,
      classes: withTag(CLASS).map(textOf),
      strings: withTag(STRING).map(textOf),
      texts: withTag(TEXT).map(textAt),
    };
  } catch {
    return undefined;
  }
}

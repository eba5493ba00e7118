import { crc32, deflateRawSync } from 'node:zlib';

export interface ZipItem {
  name: string | Buffer;
  content?: string | Buffer;
  mode?: number;
  flags?: number;
  /** To claim another size than the true one. */
  size?: number;
}

function littleEndian(...fields: [bytes: number, value: number][]) {
  return Buffer.concat(
    fields.map(([bytes, value]) => {
      const field = Buffer.alloc(bytes);
      field.writeUIntLE(value, 0, bytes);
      return field;
    }),
  );
}

/** A zip with any names at all, which a zip program would refuse to write. */
export function zipOf(files: Record<string, string | Buffer> | ZipItem[]) {
  const items: ZipItem[] = Array.isArray(files)
    ? files
    : Object.entries(files).map(([name, content]) => ({ name, content }));
  const bodies: Buffer[] = [];
  const index: Buffer[] = [];
  let offset = 0;
  for (const { name, content = '', mode = 0o100644, flags = 0, size } of items) {
    const [nameBytes, bytes] = [Buffer.from(name), Buffer.from(content)];
    const packed = deflateRawSync(bytes);
    const header = Buffer.concat([
      littleEndian([2, 20], [2, flags], [2, 8], [4, 0x210000], [4, crc32(bytes)], [4, packed.length]),
      littleEndian([4, size ?? bytes.length], [2, nameBytes.length], [2, 0]),
    ]);
    const body = Buffer.concat([Buffer.from('PK\x03\x04'), header, nameBytes, packed]);
    const place = littleEndian([6, 0], [2, 0], [2, mode], [4, offset]);
    index.push(Buffer.concat([Buffer.from('PK\x01\x02\x14\x03'), header, place, nameBytes]));
    bodies.push(body);
    offset += body.length;
  }
  const listing = Buffer.concat(index);
  const end = littleEndian([4, 0], [2, items.length], [2, items.length], [4, listing.length], [4, offset], [2, 0]);
  return Buffer.concat([...bodies, listing, Buffer.from('PK\x05\x06'), end]);
}

// LZ4's frame around its blocks. lz4js looks for a block's checksum before the block, where the format has it
// after, and so turns what polars writes into other numbers.
import { decompressBlock } from 'lz4js';
import { refuseDamaged } from '../damage';

const MAGIC = 0x184d2204;
const HAS_BLOCK_CHECKSUMS = 0x10;
const HAS_CONTENT_SIZE = 0x08;
/** The magic number, two bytes of flags, and their checksum. */
const HEADER_BYTES = 7;
const IS_STORED = 0x80000000;

export function decompressLz4Frame(packed: Uint8Array, size: number): Uint8Array {
  const frame = Buffer.from(packed.buffer, packed.byteOffset, packed.length);
  if (frame.length < HEADER_BYTES || frame.readUInt32LE(0) !== MAGIC) refuseDamaged('Arrow', 'it is not LZ4');
  const flags = frame[4];
  const checksumBytes = flags & HAS_BLOCK_CHECKSUMS ? 4 : 0;
  const plain = new Uint8Array(size);
  let written = 0;
  let at = HEADER_BYTES + (flags & HAS_CONTENT_SIZE ? 8 : 0);
  while (at + 4 <= frame.length && written < size) {
    const header = frame.readUInt32LE(at);
    const block = packed.subarray(at + 4, at + 4 + (header & ~IS_STORED));
    if (header & IS_STORED) {
      plain.set(block.subarray(0, size - written), written);
      written += block.length;
    } else {
      written = decompressBlock(block, plain, 0, block.length, written);
    }
    at += 4 + block.length + checksumBytes;
  }
  return written === size ? plain : refuseDamaged('Arrow', 'a block has another size than it states');
}

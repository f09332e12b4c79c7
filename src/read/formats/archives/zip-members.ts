// The files in a zip. Listing them reads only the directory at its end.
import { fromRandomAccessReaderPromise, RandomAccessReader, type Entry, type ZipFile } from 'yauzl';
import { enforceLimit, enforceUnpacked } from '../../../core/limits';
import { refuse } from '../../../core/refusal';
import { bytesAt, sizeOnDisk, type Input } from '../../input';
import { blameFile } from '../damage';
import { gunzip, gunzipStart, PACKED_HEAD_BYTES } from './inflate';

export interface ZipMember {
  name: string;
  /** Once unpacked. */
  size: number;
  unpack(): Promise<Buffer>;
  unpackStart(): Promise<Buffer>;
}

const STORED = 0;
const DEFLATED = 8;
const GZIP_HEADER = Buffer.from([0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0]);

function randomAccessTo(input: Input): RandomAccessReader {
  const reader = new RandomAccessReader();
  reader.read = (target, offset, length, position, done) => {
    const read = async (): Promise<number> => input.read(target.subarray(offset, offset + length), position);
    read().then((bytesRead) => done(null, bytesRead), done);
  };
  return reader;
}

/** A deflated member is a gzip stream without its frame. With the frame put back, zlib checks its CRC and size. */
function asGzip(deflated: Buffer, { crc32, uncompressedSize }: Entry): Buffer {
  const trailer = Buffer.alloc(8);
  trailer.writeUInt32LE(crc32, 0);
  trailer.writeUInt32LE(uncompressedSize, 4);
  return Buffer.concat([GZIP_HEADER, deflated, trailer]);
}

/** `format` is what to call the file if it is damaged: a workbook is a zip too. */
export async function zipMembers(format: string, input: Input): Promise<ZipMember[]> {
  const blame = (error: unknown): never => blameFile(format, error);
  const zip = await fromRandomAccessReaderPromise(randomAccessTo(input), input.size, { autoClose: false }).catch(blame);
  enforceLimit('zipMembers', zip.entryCount);
  let unpacked = 0;

  async function packedBytes(entry: Entry, most: number): Promise<Buffer> {
    if (entry.isEncrypted() || ![STORED, DEFLATED].includes(entry.compressionMethod))
      refuse('unsupported', 'This zip is encrypted, or packed by another method than deflate. Unpack it first.');
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true }).catch(blame);
    return bytesAt(input, fileDataStart, Math.min(most, entry.compressedSize));
  }

  return (await entriesOf(zip).catch(blame)).map((entry) => ({
    name: entry.fileName,
    size: entry.uncompressedSize,
    async unpack() {
      unpacked += entry.uncompressedSize;
      enforceUnpacked(unpacked, sizeOnDisk(input));
      const packed = await packedBytes(entry, Infinity);
      return entry.compressionMethod === STORED ? packed : gunzip(format, asGzip(packed, entry), sizeOnDisk(input));
    },
    async unpackStart() {
      const packed = await packedBytes(entry, PACKED_HEAD_BYTES);
      return entry.compressionMethod === STORED ? packed : gunzipStart(format, Buffer.concat([GZIP_HEADER, packed]));
    },
  }));
}

async function entriesOf(zip: ZipFile): Promise<Entry[]> {
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) entries.push(entry);
  return entries;
}

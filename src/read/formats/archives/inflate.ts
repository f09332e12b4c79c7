// Node's zlib, held to the limits on what a file may unpack to.
import { constants, gunzipSync } from 'node:zlib';
import { enforceUnpacked, mostUnpacked } from '../../../core/limits';
import { blameFile, parsedAs } from '../damage';

const CHUNK_BYTES = 2 ** 20;

/** So few packed bytes hold a head's worth of numbers, and cannot unpack to more than about 64 MiB. */
export const PACKED_HEAD_BYTES = 64 * 1024;

/** zlib checks the CRC, so a damaged file cannot yield other numbers. */
export function gunzip(format: string, packed: Uint8Array, sizeOnDisk: number): Buffer {
  const most = mostUnpacked(sizeOnDisk);
  try {
    return gunzipSync(packed, { maxOutputLength: most, chunkSize: CHUNK_BYTES });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') enforceUnpacked(most + 1, sizeOnDisk);
    return blameFile(format, error);
  }
}

/** As much as the start of a gzip stream holds. */
export function gunzipStart(format: string, packedStart: Uint8Array): Buffer {
  return parsedAs(format, () => gunzipSync(packedStart, { finishFlush: constants.Z_SYNC_FLUSH }));
}

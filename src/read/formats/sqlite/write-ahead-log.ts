// A database in write-ahead mode keeps its latest transactions in a second file for as long as a study runs, and for
// good if the study is killed. sql.js takes one file, so they are copied into it. The format is SQLite's "WAL".
import { enforceLimit } from '../../../core/limits';

const HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;
/** The lowest bit is set when checksums take their words as big-endian. */
const MAGIC = 0x377f0682;

type Checksum = [number, number];

function extend([first, second]: Checksum, bytes: Buffer, littleEndian: boolean): Checksum {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 0; at + 8 <= bytes.length; at += 8) {
    first = (first + words.getInt32(at, littleEndian) + second) | 0;
    second = (second + words.getInt32(at + 4, littleEndian) + first) | 0;
  }
  return [first, second];
}

/** Frames up to the last commit. What follows a wrong checksum is half-written, or left from before a checkpoint. */
function committedFrames(log: Buffer): Buffer[] {
  if (log.length < HEADER_BYTES || (log.readUInt32BE(0) | 1) !== (MAGIC | 1)) return [];
  const littleEndian = log.readUInt32BE(0) === MAGIC;
  const frameBytes = FRAME_HEADER_BYTES + log.readUInt32BE(8);
  const frames: Buffer[] = [];
  let checksum = extend([0, 0], log.subarray(0, 24), littleEndian);
  for (let at = HEADER_BYTES; at + frameBytes <= log.length; at += frameBytes) {
    const frame = log.subarray(at, at + frameBytes);
    for (const covered of [frame.subarray(0, 8), frame.subarray(FRAME_HEADER_BYTES)])
      checksum = extend(checksum, covered, littleEndian);
    if (checksum[0] !== frame.readInt32BE(16) || checksum[1] !== frame.readInt32BE(20)) break;
    frames.push(frame);
  }
  return frames.slice(0, frames.findLastIndex((frame) => pagesAfter(frame) > 0) + 1);
}

/** The size of the database where the frame ends a transaction, and otherwise 0. */
function pagesAfter(frame: Buffer): number {
  return frame.readUInt32BE(4);
}

export function withCommits(database: Buffer, log: Buffer | undefined): Buffer {
  const frames = log ? committedFrames(log) : [];
  // SQLite, too, ignores a log that has outlived its database.
  if (!frames.length || !database.length) return database;
  const pageBytes = frames[0].length - FRAME_HEADER_BYTES;
  const size = pageBytes * pagesAfter(frames[frames.length - 1]);
  enforceLimit('unpackedBytes', size);
  const whole = Buffer.concat([database], size);
  for (const frame of frames) frame.copy(whole, (frame.readUInt32BE(0) - 1) * pageBytes, FRAME_HEADER_BYTES);
  return whole;
}

import { enforceLimit } from '../core/limits';

/** Bytes that can be read in pieces, so that a file need not fit in memory. */
export interface Input {
  /** Only its ending is used, to choose a format. */
  name: string;
  size: number;
  /** For what was unpacked: the size of the outermost archive. */
  packedSize?: number;
  /** Fills `target` from `position`, and returns how many bytes there were. */
  read(target: Uint8Array, position: number): number;
  /** What lies beside a SQLite database on disk. */
  writeAheadLog?(): Buffer | undefined;
}

export function inputOf(name: string, content: Uint8Array | string): Input {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  return {
    name,
    size: bytes.length,
    read(target, position) {
      const piece = bytes.subarray(position, position + target.length);
      target.set(piece);
      return piece.length;
    },
  };
}

export function sizeOnDisk({ size, packedSize }: Input): number {
  return packedSize ?? size;
}

export function memberOf(archive: Input, name: string, content: Uint8Array): Input {
  return { ...inputOf(name, content), packedSize: sizeOnDisk(archive) };
}

export function bytesAt(input: Input, position: number, length: number): Buffer<ArrayBuffer> {
  const bytes = Buffer.allocUnsafeSlow(Math.max(0, Math.min(length, input.size - position)));
  return bytes.subarray(0, input.read(bytes, position));
}

export function allBytes(input: Input): Buffer<ArrayBuffer> {
  enforceLimit('unpackedBytes', input.size);
  return bytesAt(input, 0, input.size);
}

export function allText(input: Input): string {
  return new TextDecoder().decode(allBytes(input));
}

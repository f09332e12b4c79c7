import { unzipSync } from 'fflate';
import { enforceLimit } from '../../core/limits';

/** The wanted members of a zip. Sizes are checked before anything is unpacked. */
export function unzip(bytes: Uint8Array, wanted: (name: string) => boolean): Record<string, Uint8Array> {
  let size = 0;
  return unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!wanted(name)) return false;
      enforceLimit('unpackedBytes', (size += originalSize));
      return true;
    },
  });
}

export function zipMembers(bytes: Uint8Array): { name: string; size: number }[] {
  const members: { name: string; size: number }[] = [];
  unzipSync(bytes, { filter: ({ name, originalSize }) => members.push({ name, size: originalSize }) < 0 });
  return members;
}

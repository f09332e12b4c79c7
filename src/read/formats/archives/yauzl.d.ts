// The part of yauzl 3 that is used here. The package has no types of its own.
declare module 'yauzl' {
  export interface Entry {
    fileName: string;
    compressionMethod: number;
    compressedSize: number;
    uncompressedSize: number;
    crc32: number;
    isEncrypted(): boolean;
  }

  export interface ZipFile {
    entryCount: number;
    eachEntry(): AsyncIterable<Entry>;
    readLocalFileHeaderPromise(entry: Entry, options: { minimal: true }): Promise<{ fileDataStart: number }>;
  }

  export class RandomAccessReader {
    read(
      target: Buffer,
      offset: number,
      length: number,
      position: number,
      done: (error: unknown, bytesRead?: number) => void,
    ): void;
  }

  export function fromRandomAccessReaderPromise(
    reader: RandomAccessReader,
    size: number,
    options: { autoClose: boolean },
  ): Promise<ZipFile>;
}

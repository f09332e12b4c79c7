// A file is called damaged only when a parser complains about its bytes. Any other exception is Hurdle's own
// fault, and travels on with its stack.
import { refusalOf, refuse } from '../../core/refusal';

const LONGEST_COMPLAINT = 120;

export function refuseDamaged(format: string, complaint: string): never {
  return refuse(
    'unreadable',
    `This is not a readable ${format} file (${complaint.slice(0, LONGEST_COMPLAINT)}). ` +
      'It may be cut off, damaged or still being written: save it again.',
  );
}

/** For what a library has thrown. A refusal from one of our callbacks, such as a limit, passes through. */
export function blameFile(format: string, error: unknown): never {
  const { code, message } = refusalOf(error);
  if (code !== 'failed') throw error;
  return refuseDamaged(format, message);
}

/** `parse` must hold a library's call and nothing else, since whatever it throws is blamed on the file. */
export function parsedAs<Result>(format: string, parse: () => Result): Result {
  try {
    return parse();
  } catch (error) {
    return blameFile(format, error);
  }
}

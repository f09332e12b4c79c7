export type RefusalCode =
  | 'no-returns'
  | 'flat'
  | 'truncated'
  | 'ambiguous'
  | 'unsupported'
  | 'unreadable'
  | 'too-large'
  | 'bad-option'
  | 'unwritable'
  | 'cancelled'
  | 'failed';

/** What the user must settle. Each answer is a value for the named correction, such as `dateOrder`. */
export interface Question {
  correction: string;
  answers: { label: string; value: string | number }[];
}

/** Why there is no result, as plain data that can cross threads. */
export interface Refusal {
  code: RefusalCode;
  message: string;
  question?: Question;
}

export function refuse(code: RefusalCode, message: string, question?: Question): never {
  const refusal: Refusal = question ? { code, message, question } : { code, message };
  throw Object.assign(new Error(message), { refusal });
}

/** Anything thrown, as a refusal. What Hurdle did not refuse on purpose has the code `failed`. */
export function refusalOf(error: unknown): Refusal {
  const known = (error as { refusal?: Refusal } | null)?.refusal;
  return known ?? { code: 'failed', message: error instanceof Error ? error.message : String(error) };
}

/** What a cell's code shows last. */
export interface ShownData {
  expression?: string;
  /** The variable that holds all of it, if one does. */
  variable?: string;
  isPart: boolean;
  /** It is the cell's last value, which the kernel keeps. */
  isResult: boolean;
}

const NAME = /^[\p{L}_][\p{L}\p{N}_]*$/u;

export const NOTEBOOK_JOBS = {
  /** Of the last of `sources`; the others are the cells above it. */
  async shownData({ sources }: { sources: string[] }): Promise<ShownData> {
    const { codeOfCells } = await import('../code/notebook-code');
    const shown = codeOfCells(sources).at(-1)?.shown.at(-1);
    if (!shown) return { isPart: false, isResult: false };
    const { expression, part, by } = shown;
    // Rows that a filter or an open slice leaves are a sample that the author chose.
    const isPart = part?.most !== undefined;
    const own = NAME.test(expression) ? expression : undefined;
    const variable = isPart ? part.whole : own;
    return { expression: variable ?? expression, variable, isPart, isResult: by === 'result' };
  },
};

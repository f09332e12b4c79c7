// From a target to the one table that is audited.
import type { Corrections } from '../../core/corrections';
import { refuse } from '../../core/refusal';
import type { Work } from '../../core/work';
import { inputOf } from '../../read/input';
import { NO_RETURNS } from '../../read/meaning/reading';
import { refuseCut } from '../../read/printed';
import { tablesOfSelection } from '../../read/selection';
import { quoted } from '../../read/table/table';
import { parseFile, parseInput, type ParsedFile, type Understood } from '../files/parsed-file';
import type { Target } from '../request';

export type SingleTarget = Exclude<Target, { kind: 'runs' | 'claim' }>;

export async function parseTarget(target: SingleTarget, work: Work): Promise<ParsedFile> {
  switch (target.kind) {
    case 'file':
      return target.text === undefined
        ? parseFile(target.path, work)
        : parseInput(inputOf(target.path, target.text.replace(/\n?$/, '\n')), work);
    case 'selection':
      return { tables: tablesOfSelection(target.path, target.text, target.ranges), cells: [] };
    case 'cell':
      return {
        tables: [],
        cells: [(await import('../../read/printed/notebook')).readCell(target.cell, target.others)],
      };
    case 'variable': {
      const { tables } = await parseInput(inputOf('variable.csv', target.csv), work);
      return {
        tables: tables.map((table) => ({ ...table, name: target.name, lines: undefined, header: undefined })),
        cells: [],
      };
    }
  }
}

/** A cell that shows fewer rows than this beside its Sharpe ratios is showing drawdowns, years or weights. */
const LEAST_ROWS_BESIDE_SHARPES = 30;

function isSureSeries(each: Understood): boolean {
  const isSure = 'reading' in each && !each.reading.doubt && !each.reading.market;
  return isSure && each.table.rows >= LEAST_ROWS_BESIDE_SHARPES;
}

/**
 * In a file, returns or a question about returns come before a table of Sharpe ratios. A notebook shows much else on
 * its way to a result, so there only sure returns do.
 */
export function auditable(understood: Understood[]): Understood[] {
  const withSharpes = understood.filter((each) => 'log' in each && each.log.isSharpe);
  const withReturns = understood
    .filter((each) => 'reading' in each || ('refusal' in each && each.refusal.code !== 'no-returns'))
    .filter((each) => each.cell === undefined || !withSharpes.length || isSureSeries(each));
  if (understood.every(({ cell }) => cell === undefined)) return withReturns.length ? withReturns : withSharpes;
  const cellsWithReturns = new Set(withReturns.map(({ cell }) => cell));
  return understood.filter((each) => (cellsWithReturns.has(each.cell) ? withReturns : withSharpes).includes(each));
}

export function choose(understood: Understood[], { cells }: ParsedFile, { sheet, cell }: Corrections): Understood {
  const number = cell ?? (cells.length === 1 ? cells[0].number : undefined);
  const shown = cells.find((each) => each.number === number);
  if (cell !== undefined && !shown)
    refuse(
      'bad-option',
      cells.length ? `The notebook has ${cells.length} cells, counted from 1.` : 'Only a notebook has cells.',
    );
  const isShown = (each: Understood): boolean => each.cell === shown?.number || each.table === shown?.repeats;
  const inCell = shown ? understood.filter(isShown) : understood;
  const named =
    sheet === undefined ? undefined : (inCell.find(({ part }) => part === sheet) ?? inCell[Number(sheet) - 1]);
  if (sheet !== undefined && !named)
    refuse(
      'bad-option',
      `There is no sheet ${quoted(sheet)}. The choices are: ${inCell.map(({ part }) => part ?? '1').join(', ')}.`,
    );
  const candidates = named ? [named] : auditable(inCell);
  if (!candidates.length) {
    if ((shown ? [shown] : cells).some(({ cut }) => cut)) refuseCut();
    const [first] = inCell;
    // A table's own refusal says why each column was passed over.
    if (first && ('log' in first || !cells.length)) return first;
    refuse(
      'no-returns',
      shown
        ? `The output of cell ${shown.number} holds no returns. End the cell with the returns, or audit the variable.`
        : NO_RETURNS,
    );
  }
  const [first] = candidates;
  // Tables that follow each other in one text are mostly variations on the first; sheets and cells are not.
  const rivals = candidates.filter(
    (each, index) => (each.table.name ?? each.cell) !== undefined && each.part !== candidates[index - 1]?.part,
  );
  if (rivals.length < 2 || shown) return first;
  return refuse(
    'ambiguous',
    `Several parts could be audited: ${rivals
      .slice(0, 12)
      .map(({ part }) => part)
      .join(', ')}.`,
    {
      correction: first.cell ? 'cell' : 'sheet',
      answers: rivals.slice(0, 30).map((each) => ({ label: each.part ?? '', value: each.cell ?? each.part ?? '' })),
    },
  );
}

import { cellVerdicts } from './cell-verdicts';
import { variableCommand } from './variable-command';

export const NOTEBOOK_FEATURES = [cellVerdicts, variableCommand];

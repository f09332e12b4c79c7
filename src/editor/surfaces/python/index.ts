import { leakDiagnostics } from './leak-diagnostics';
import { searchLens } from './search-lens';

export const PYTHON_FEATURES = [searchLens, leakDiagnostics];

import { searchLens } from './search-lens';

export const PYTHON_FEATURES = [searchLens];

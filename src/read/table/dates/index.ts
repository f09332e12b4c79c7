export { calendarDay, DAY, EXCEL_DAY_OF_1970, ontoOneClock, type Stamp } from './calendar';
export { parseIsoDate, plainTime, plainTimeOfText } from './iso';
export { monthOf, monthsOfNames } from './month-names';
export { isDate, parseDate, type DateOrder } from './written';
export { areDates } from './written-column';

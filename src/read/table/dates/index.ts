export { calendarDay, DAY, EXCEL_DAY_OF_1970, ontoOneClock, type Stamp } from './calendar';
export { parseIsoDate, plainTime, plainTimeOfText } from './iso';
export { monthOf } from './month-names';
export { isDate, parseDate, type DateOrder } from './written';

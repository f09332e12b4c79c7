/** A printed Sharpe ratio, with the words that say whose it is. */
export interface Figure {
  sharpe: number;
  /** Its own words: "Test" in "MA 5/20: Train Sharpe 1.2, Test Sharpe 0.4". */
  label: string;
  /** The words of its whole line: "MA 5/20" above. */
  subject: string;
  /** The title above it. */
  heading: string;
  fields: Record<string, string>;
  /** Counted from 0. */
  line: number;
}

export const LONGEST_HEADING = 100;

export const ownWords = ({ subject, label }: Figure): string => `${subject} ${label}`.trim();
export const allWords = (figure: Figure): string => `${figure.heading} ${ownWords(figure)}`;

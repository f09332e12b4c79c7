// Decides among candidates by a table of named rules, and keeps the reasons.

export interface Rule<Subject, Choice extends string> {
  /** Completes "because …", as in "it is never negative". */
  because: string;
  points: Partial<Record<Choice, number>>;
  holds(subject: Subject): boolean;
}

export interface Scored<Choice> {
  choice: Choice;
  score: number;
  /** The rule that gave it the most points. */
  because: string;
}

/** A lead of less than this settles nothing. */
export const CLEAR_LEAD = 2;

/** The choices that any rule speaks for, best first. */
export function rank<Subject, Choice extends string>(
  rules: Rule<Subject, Choice>[],
  subject: Subject,
): Scored<Choice>[] {
  const ranking: (Scored<Choice> & { most: number })[] = [];
  for (const { because, points, holds } of rules) {
    if (!holds(subject)) continue;
    for (const choice in points) {
      const given = points[choice] ?? 0;
      const entry = ranking.find((each) => each.choice === choice);
      if (!entry) ranking.push({ choice, score: given, because, most: given });
      else {
        entry.score += given;
        if (given > entry.most) Object.assign(entry, { because, most: given });
      }
    }
  }
  return ranking.sort((a, b) => b.score - a.score);
}

/** The best choice, and any that come too close to it to be ruled out. */
export function contenders<Choice>(ranking: Scored<Choice>[]): Choice[] {
  return ranking.filter(({ score }) => ranking[0].score - score < CLEAR_LEAD).map(({ choice }) => choice);
}

export function scoreOf<Choice>(ranking: Scored<Choice>[], wanted: Choice): number {
  return ranking.find(({ choice }) => choice === wanted)?.score ?? 0;
}

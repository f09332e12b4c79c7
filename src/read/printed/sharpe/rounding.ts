// One figure, printed to different numbers of places.

const MOST_PLACES = 6;

export function decimalsOf(value: number): number {
  return String(value).split('.')[1]?.length ?? 0;
}

/** Tells whether a figure is one of `listed`, with either of them rounded to two places or more. */
export function amongRounded(listed: number[]): (value: number) => boolean {
  const placesOf = (value: number): number => Math.min(Math.max(2, decimalsOf(value)), MOST_PLACES);
  const roundings = (value: number): string[] =>
    Array.from({ length: placesOf(value) - 1 }, (_, at) => value.toFixed(at + 2));
  const scores = listed.filter(Number.isFinite);
  const written = new Set(scores.map((value) => value.toFixed(placesOf(value))));
  const rounded = new Set(scores.flatMap(roundings));
  return (value) => rounded.has(value.toFixed(placesOf(value))) || roundings(value).some((each) => written.has(each));
}

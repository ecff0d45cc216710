/** A tenth of the wait: an answer is then at most that much out of date, and a long queue is asked about seldom. */
export const tenthOf = (seconds: number, least: number, most: number): number =>
  Math.min(most, Math.max(least, Math.round(seconds / 10)));

export const secondsSince = (time: string): number => (Date.now() - Date.parse(time)) / 1000;

/** A polling interval of a tenth of the expected wait, within limits, so that a long queue is polled less often. */
export const tenthOf = (seconds: number, least: number, most: number): number =>
  Math.min(most, Math.max(least, Math.round(seconds / 10)));

export const secondsSince = (time: string): number => (Date.now() - Date.parse(time)) / 1000;

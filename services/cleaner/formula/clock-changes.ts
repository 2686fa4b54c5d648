// Times are stored as the clocks showed them, and nothing says that a file's clocks were those of the source's zone.
// So arithmetic goes by the clock, as a spreadsheet's does, and the user is told where that is not the time that passed.

import { wallClock } from '../../../shared/values/time-zones.ts';
import { DAY_MS, momentOf } from './values.ts';

const MIDNIGHT = /^\S+(?: 00:00:00)?$/;

/** Tells whether the clocks were put forward or back between two times, or may have been. Whole days are not asked about. */
export function clockChangesIn(timeZone: string): (a: string, b: string) => boolean {
  // Past the year 9999 there is none.
  const offsetAt = (instant: number): number => momentOf(wallClock(instant, timeZone)).getTime() - instant || 0;
  const byDay = new Map<string, number[]>();

  /** Two in the hour that comes twice, and none in the one that is skipped. */
  function offsetsOf(time: string): number[] {
    const day = time.slice(0, 10);
    let near = byDay.get(day);
    if (!near) {
      const start = momentOf(day).getTime();
      near = [...new Set([start - DAY_MS, start + 2 * DAY_MS].map(offsetAt))];
      byDay.set(day, near);
    }
    if (near.length === 1) return near;
    const shown = momentOf(time.slice(0, 19)).getTime();
    return near.filter((offset) => offsetAt(shown - offset) === offset);
  }

  return (a, b) => {
    if (a === b || (MIDNIGHT.test(a) && MIDNIGHT.test(b))) return false;
    const [from, to] = [offsetsOf(a), offsetsOf(b)];
    return from.length !== 1 || to.length !== 1 || from[0] !== to[0];
  };
}

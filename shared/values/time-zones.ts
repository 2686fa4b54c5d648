const QUARTER_HOUR = 900_000;
const MAX_CACHED = 50_000;

/** Intl takes microseconds a call, and clocks only change on a quarter hour. */
const zones = new Map<string, { format: Intl.DateTimeFormat; offsets: Map<number, number> }>();

/** Milliseconds east of UTC for the tail of Z, +08, -0530 or GMT+08:05:43. */
function parseOffset(text: string): number {
  const [, sign, hours = 0, minutes = 0, seconds = 0] = /([+-])(\d\d):?(\d\d)?:?(\d\d)?$/.exec(text) ?? [];
  return (sign === '-' ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}

function offsetAt(instant: number, timeZone: string): number {
  let zone = zones.get(timeZone);
  if (!zone || zone.offsets.size > MAX_CACHED) {
    const format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
    zone = { format, offsets: new Map() };
    zones.set(timeZone, zone);
  }
  const slot = Math.floor(instant / QUARTER_HOUR);
  const offset = zone.offsets.get(slot) ?? parseOffset(zone.format.format(instant));
  zone.offsets.set(slot, offset);
  return offset;
}

export function wallClock(instant: number, timeZone: string): string {
  return new Date(instant + offsetAt(instant, timeZone)).toISOString().slice(0, 19).replace('T', ' ');
}

/** What clocks in `timeZone` showed at a time written with an offset. */
export function toZone(written: string, offset: string, timeZone: string): string | null {
  const local = wallClock(Date.parse(`${written.replace(' ', 'T')}Z`) - parseOffset(offset), timeZone);
  return /^\d{4}-/.test(local) ? local : null;
}

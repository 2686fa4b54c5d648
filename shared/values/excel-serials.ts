const DAY_MS = 86_400_000;
const LAST_SERIAL = 2_957_003;

interface SerialOptions {
  is1904?: boolean;
  /** Midnight is written out too. */
  showsTime?: boolean;
  showsMilliseconds?: boolean;
}

/** Rounded, since a serial is a binary fraction of a day and 23:59:59 is never exact in it. */
export function serialToMs(serial: number, showsMilliseconds = false): number {
  const step = showsMilliseconds ? 1 : 1000;
  return Math.round((serial * DAY_MS) / step) * step;
}

/** The date or time that Excel shows for a count of days; null if it is out of range. */
export function readSerial(
  serial: number,
  { is1904, showsTime, showsMilliseconds }: SerialOptions = {},
): string | null {
  if (!(serial >= (is1904 ? 0 : 1) && serial <= LAST_SERIAL)) return null;
  const ms = serialToMs(serial, showsMilliseconds);
  // The 1900 system counts a 29 February that never was.
  const epoch = is1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, serial < 60 ? 31 : 30);
  const length = ms % 1000 !== 0 ? 23 : showsTime || ms % DAY_MS !== 0 ? 19 : 10;
  return new Date(epoch + ms).toISOString().slice(0, length).replace('T', ' ');
}

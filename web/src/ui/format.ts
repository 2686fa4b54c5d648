/** Groups the digits of an exact decimal without passing it through a float. */
export function groupDigits(value: string): string {
  return value.replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(?:\d{3})+$)/g, ','));
}

export function formatBytes(bytes: number): string {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.round(bytes / 1e6)} MB`;
}

export const compactNumber = new Intl.NumberFormat(undefined, { notation: 'compact', maximumFractionDigits: 1 }).format;

/** date_trunc gives a day as midnight with an offset. */
export function withoutMidnight(value: string): string {
  return value.replace(/^(\d{4}-\d\d-\d\d) 00:00:00(?:[+-][\d:]+)?$/, '$1');
}

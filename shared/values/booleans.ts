const SPELLED = new Map([
  ...['true', 'yes', 'y', 't', '是', '1'].map((word) => [word, 'true'] as const),
  ...['false', 'no', 'n', 'f', '否', '0'].map((word) => [word, 'false'] as const),
]);

/** Only the two words that can mean nothing else. */
export function readPlainBoolean(text: string): string | null {
  return /^(?:true|false)$/i.test(text) ? text.toLowerCase() : null;
}

export function readBoolean(text: string): string | null {
  return text.length > 5 ? null : (SPELLED.get(text) ?? SPELLED.get(text.toLowerCase()) ?? null);
}

/** On the high side for every tokenizer in use: three bytes is one Chinese character, or most of a short word. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 3);
}

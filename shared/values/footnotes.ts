const PLAIN = '0123456789()+-abcdefghijklmnoprstuvwxyz';
const RAISED = '⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾⁺⁻ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ';
const MARKS = RAISED.replace(/[⁺⁻]/g, '');
/** Not the power of a ten, nor the cents of a price. */
const FOOTNOTED = new RegExp(
  `^(?!.*(?<![\\d.,])10[⁰¹²³⁴-⁹]|\\D+\\d+[⁰¹²³⁴-⁹]{2}$)(.*[\\d%)]) ?(?:[${MARKS}][${MARKS},)]*|[*†‡])$`,
);

/** Spells a run that is set as a superscript. Letters only change after a number, so 1st and Mme stay as they are. */
export function raised(run: string, before: string): string {
  const isMark = /[\d%] ?$/.test(before.slice(-2)) && !/^(?:st|nd|rd|th)\b/i.test(run);
  if (!isMark && !/\d/.test(run)) return run;
  return run.replace(/[\da-z()+-]/gi, (char) => RAISED[PLAIN.indexOf(char.toLowerCase())] ?? char);
}

export function withoutFootnote(figure: string): string {
  return FOOTNOTED.exec(figure)?.[1] ?? figure;
}

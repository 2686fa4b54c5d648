import type { Attributes } from '../workbook/archive.ts';

const STRUCK_TAGS = new Set(['s', 'del', 'strike']);
/** Excel's pages say `text-line-through: single`, or `none`. */
const STRUCK_STYLE = /line-through(?![\w-]*\s*:\s*none)/i;
const MAX_SELECTORS = 100;

/** Which elements of a page are struck out: by their tag, their style, or the classes that its style sheets name. */
export class StruckStyles {
  /** Each lists the classes of its parts, from the outermost. */
  private readonly selectors: string[][] = [];
  private readonly trail: { classes: string[] | undefined; isStruck: boolean; name: string }[] = [];

  get isStruck(): boolean {
    return this.trail.at(-1)?.isStruck ?? false;
  }

  addSheet(css: string): void {
    for (const rule of css.split('}')) {
      const [selectors = '', declarations = ''] = rule.split('{').slice(-2);
      if (!STRUCK_STYLE.test(declarations)) continue;
      for (const selector of selectors.split('*/').at(-1)?.split(',') ?? []) {
        const classes = selector.match(/(?<=\.)[\w-]+/g);
        if (classes && !/[:[+~]/.test(selector) && this.selectors.length < MAX_SELECTORS) this.selectors.push(classes);
      }
    }
  }

  open(name: string, { style, class: names }: Attributes): void {
    const { trail } = this;
    const classes = names?.split(/\s+/);
    const isOwn =
      STRUCK_TAGS.has(name) ||
      (style !== undefined && STRUCK_STYLE.test(style)) ||
      (classes !== undefined && this.areStruck(classes));
    trail.push({ name, classes, isStruck: isOwn || (this.isStruck && this.inherits(name)) });
  }

  close(): void {
    this.trail.pop();
  }

  /** A tag that one cell leaves open does not reach into the next. */
  private inherits(name: string): boolean {
    const outer = name === 'tr' ? 'table' : name === 'td' || name === 'th' ? 'tr' : undefined;
    return !outer || (this.trail.findLast((other) => other.name === outer)?.isStruck ?? false);
  }

  private areStruck(own: string[]): boolean {
    const isAround = (name: string): boolean =>
      own.includes(name) || this.trail.some(({ classes }) => classes?.includes(name));
    return (
      own.some((name) => name.endsWith('line-through')) ||
      this.selectors.some((wanted) => own.includes(wanted.at(-1) as string) && wanted.every(isAround))
    );
  }
}

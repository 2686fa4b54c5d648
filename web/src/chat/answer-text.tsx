import type { ReactNode } from 'react';
import Markdown from 'react-markdown';
import remarkGfm from 'remark-gfm';
import type { Figure } from '../../../shared/contracts/chat.ts';
import { t } from '../language/language.ts';

interface HtmlNode {
  type: string;
  value?: string;
  tagName?: string;
  properties?: object;
  children?: HtmlNode[];
}

/** Wraps each figure of the rendered text in a mark. */
function markFigures(node: HtmlNode, pattern: RegExp): void {
  node.children = node.children?.flatMap((child): HtmlNode[] => {
    if (child.type !== 'text') {
      markFigures(child, pattern);
      return [child];
    }
    return (child.value ?? '').split(pattern).map((value, index) => {
      const text = { type: 'text', value };
      return index % 2 === 0 ? text : { type: 'element', tagName: 'mark', properties: {}, children: [text] };
    });
  });
}

export function AnswerText({
  text,
  figures,
  onPoint,
}: {
  text: string;
  figures: Figure[];
  onPoint(cell: Figure['cell']): void;
}): ReactNode {
  const texts = figures.map((figure) => figure.text.replace(/[$.]/g, '\\$&')).sort((a, b) => b.length - a.length);
  const pattern = new RegExp(`(?<![\\dA-Za-z]|\\d[.,-])(${texts.join('|')})(?![\\d年月日]|[.,-]\\d)`);

  function figure(written: string): ReactNode {
    const { cell, verified } = figures.find((candidate) => candidate.text === written) ?? {};
    // In a shared answer, a figure may rest on a result that was not shared.
    if (verified && !cell) return written;
    if (!cell)
      return (
        <mark
          title={t('No query result shows this figure', '查询结果中找不到这个数字')}
          className="rounded bg-warn-wash px-0.5 text-warn underline decoration-wavy underline-offset-4"
        >
          {written}
        </mark>
      );
    return (
      <button
        type="button"
        title={t(`${cell.column}, row ${cell.row + 1}`, `${cell.column}，第 ${cell.row + 1} 行`)}
        onClick={() => onPoint(cell)}
        className="underline decoration-accent decoration-dotted underline-offset-4"
      >
        {written}
      </button>
    );
  }

  return (
    <div className="answer">
      {/* A cell could talk the model into an image or link whose address carries data away, so neither is rendered. */}
      <Markdown
        remarkPlugins={[[remarkGfm, { singleTilde: false }]]}
        rehypePlugins={figures.length > 0 ? [() => (tree: HtmlNode) => markFigures(tree, pattern)] : []}
        disallowedElements={['img', 'a']}
        unwrapDisallowed
        components={{ mark: ({ children }) => figure(String(children)) }}
      >
        {text}
      </Markdown>
    </div>
  );
}

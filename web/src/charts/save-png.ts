import { saveFile } from '../ui/files.ts';
import { colour } from './drawing.ts';

const [SCALE, MARGIN, LINE] = [2, 16, 20];

/** An image sees none of the page's styles, so each shape takes its own colours along. */
async function asImage(svg: SVGSVGElement): Promise<HTMLImageElement> {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll('*');
  for (const [index, element] of svg.querySelectorAll('*').entries()) {
    const style = getComputedStyle(element);
    for (const name of ['fill', 'stroke', 'font-family'])
      copies[index]?.setAttribute(name, style.getPropertyValue(name));
  }
  for (const element of [copy, ...copies]) element.removeAttribute('style');
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  await image.decode();
  return image;
}

export async function savePng(svg: SVGSVGElement, title: string, legend: string[]): Promise<void> {
  const { width, height } = svg.getBoundingClientRect();
  const page = getComputedStyle(document.body);
  const top = MARGIN + 1.5 * LINE;
  const canvas = new OffscreenCanvas(
    SCALE * (width + 2 * MARGIN),
    SCALE * (top + height + LINE * legend.length + MARGIN),
  );
  const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  const write = (text: string, font: string, x: number, y: number): void => {
    Object.assign(pen, { fillStyle: page.color, font: `${font} ${page.fontFamily}`, textBaseline: 'top' });
    pen.fillText(text, x, y, width);
  };
  pen.fillStyle = page.backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(SCALE, SCALE);
  write(title, '600 14px', MARGIN, MARGIN);
  pen.drawImage(await asImage(svg), MARGIN, top, width, height);
  for (const [index, name] of legend.entries()) {
    const y = top + height + LINE * index;
    pen.fillStyle = colour(index);
    pen.fillRect(MARGIN, y, 10, 10);
    write(name, '12px', MARGIN + 16, y);
  }
  saveFile(`${title}.png`, await canvas.convertToBlob());
}

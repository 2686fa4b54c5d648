import { type RefObject, useEffect, useEffectEvent, useState } from 'react';
import { flushSync } from 'react-dom';

export const ROW_HEIGHT = 32;
/** Browsers cap an element's height, some at 17 million pixels. Five million rows need 160 million. */
const MAX_HEIGHT = 8_000_000;

interface TallScroll {
  /** Of the scrolled content, under a header of one row. */
  height: number;
  first: number;
  rowsInView: number;
  topOf(row: number): number;
  reveal(row: number): void;
}

/** Past the cap, the scrollbar spans the whole table in proportion, while the wheel and keys still move by rows. */
export function useTallScroll(scroller: RefObject<HTMLElement | null>, rowCount: number): TallScroll {
  const [room, setRoom] = useState(0);
  const [place, setPlace] = useState({ offset: 0, scrollTop: 0 });
  const height = Math.min(MAX_HEIGHT, rowCount * ROW_HEIGHT);
  const maxOffset = Math.max(0, rowCount * ROW_HEIGHT - room);
  const scale = height === MAX_HEIGHT ? maxOffset / (height - room) : 1;
  const offset = Math.min(place.offset, maxOffset);

  function moveTo(wanted: number): void {
    if (!scroller.current) return;
    const next = Math.max(0, Math.min(maxOffset, wanted));
    scroller.current.scrollTop = next / scale;
    setPlace({ offset: next, scrollTop: scroller.current.scrollTop });
  }
  const onScroll = useEffectEvent(({ scrollTop }: HTMLElement) => {
    if (scrollTop !== place.scrollTop) flushSync(() => setPlace({ offset: scrollTop * scale, scrollTop }));
  });
  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (scale === 1 || event.ctrlKey || event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
    event.preventDefault();
    flushSync(() => moveTo(offset + event.deltaY));
  });
  useEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const listening = new AbortController();
    element.addEventListener('scroll', () => onScroll(element), { signal: listening.signal });
    element.addEventListener('wheel', onWheel, { signal: listening.signal, passive: false });
    const sizes = new ResizeObserver(() => setRoom(element.clientHeight - ROW_HEIGHT));
    sizes.observe(element);
    return () => {
      listening.abort();
      sizes.disconnect();
    };
  }, [scroller]);

  return {
    height,
    first: Math.floor(offset / ROW_HEIGHT),
    rowsInView: Math.ceil(room / ROW_HEIGHT),
    topOf: (row) => row * ROW_HEIGHT - (scale === 1 ? 0 : offset - place.scrollTop),
    reveal: (row) => moveTo(Math.min(row * ROW_HEIGHT, Math.max(offset, (row + 1) * ROW_HEIGHT - room))),
  };
}

import { GripVertical } from 'lucide-react';
import type { DragEvent, PointerEvent, ReactNode } from 'react';
import { useRef, useState } from 'react';
import type { Tile } from '../../../shared/contracts/boards.ts';
import { t } from '../language/language.ts';
import type { TileTools } from './tile-card.tsx';

const HEIGHT_STEP = 140;

type Size = Pick<Tile, 'width' | 'height'>;
const within = (value: number, most: number): number => Math.max(1, Math.min(most, Math.round(value)));

interface Arranging {
  /** As they are while one is being resized. */
  tiles: Tile[];
  handlesOf(tile: Tile): Pick<TileTools, 'place' | 'corner'> & { grip: ReactNode };
}

/** Dragging and resizing by pointer. A tile's menu does the same by keyboard or touch. */
export function useArranging(
  tiles: Tile[],
  move: (id: string, place: number) => void,
  resize: (id: string, size: Size) => void,
): Arranging {
  const [dragged, setDragged] = useState<{ id: string; over?: string }>();
  const [sized, setSized] = useState<{ id: string } & Size>();
  const start = useRef({ x: 0, y: 0, quarter: 1, width: 1, height: 1 });

  function handlesOf({ id, width, height }: Tile): ReturnType<Arranging['handlesOf']> {
    const place = {
      'data-target': dragged?.over === id && dragged.id !== id,
      onDragOver(event: DragEvent) {
        if (!dragged) return;
        event.preventDefault();
        if (dragged.over !== id) setDragged({ ...dragged, over: id });
      },
      onDrop: () =>
        dragged &&
        move(
          dragged.id,
          tiles.findIndex((tile) => tile.id === id),
        ),
    };
    function pickUp({ dataTransfer, currentTarget }: DragEvent): void {
      dataTransfer.setData('application/x-tile', id);
      dataTransfer.setDragImage(currentTarget.closest('figure') ?? currentTarget, 20, 20);
      setDragged({ id });
    }
    const grip = (
      <span
        aria-hidden
        draggable
        title={t('Drag to move', '拖动以移动')}
        onDragStart={pickUp}
        onDragEnd={() => setDragged(undefined)}
        className="cursor-grab p-1 text-soft max-md:hidden"
      >
        <GripVertical className="size-4" />
      </span>
    );
    function grab({ clientX: x, clientY: y, currentTarget, pointerId }: PointerEvent): void {
      currentTarget.setPointerCapture(pointerId);
      start.current = {
        x,
        y,
        width,
        height,
        quarter: (currentTarget.parentElement?.parentElement?.clientWidth ?? 4) / 4,
      };
      setSized({ id, width, height });
    }
    function pull({ clientX, clientY }: PointerEvent): void {
      const from = start.current;
      if (sized)
        setSized({
          id,
          width: within(from.width + (clientX - from.x) / from.quarter, 4),
          height: within(from.height + (clientY - from.y) / HEIGHT_STEP, 3),
        });
    }
    function release(): void {
      if (sized) resize(id, { width: sized.width, height: sized.height });
      setSized(undefined);
    }
    const corner = (
      <span
        aria-hidden
        title={t('Drag to resize', '拖动以调整大小')}
        onPointerDown={grab}
        onPointerMove={pull}
        onLostPointerCapture={release}
        className="absolute right-0 bottom-0 size-4 cursor-nwse-resize touch-none rounded-br-lg border-r-3 border-b-3 select-none max-lg:hidden paper:hidden"
      />
    );
    return { place, grip, corner };
  }
  return { tiles: tiles.map((tile) => (tile.id === sized?.id ? { ...tile, ...sized } : tile)), handlesOf };
}

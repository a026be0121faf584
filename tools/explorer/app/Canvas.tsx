import {
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
  type PointerEvent,
  type ReactNode,
} from 'react';
import { flushSync } from 'react-dom';
import { DiagramSvg, sizeOf } from '../diagram/DiagramSvg.tsx';
import type { Drawing, Point } from '../diagram/drawing.ts';
import type { Marks } from '../diagram/marks.ts';
import { Buttons } from './Buttons.tsx';
import styles from './Canvas.module.css';
import { useKeys } from './use-keys.ts';
import { useSize } from './use-size.ts';

const ZOOM = { least: 0.25, most: 4, step: 1.25, mostFitted: 1.3 };
/** Its smallest text is 11 px, so a diagram opens scrolled rather than smaller. */
const READABLE = 1;
/** A press that travels further than this is a drag, not a click. */
const DRAG = 4;

interface CanvasProps {
  drawing: Drawing;
  marks: Marks;
  /** The state to keep in sight. */
  state: string | undefined;
}

/** Panning is the browser's own scrolling, so the wheel, a finger, the arrow keys and Tab all work. */
export function Canvas({ drawing, marks, state }: CanvasProps): ReactNode {
  const port = useRef<HTMLElement>(null);
  const room = useSize(port);
  const size = sizeOf(drawing);
  const [zoom, setZoom] = useState<number | 'fit' | 'readable'>('readable');
  const fitted = Math.min(ZOOM.mostFitted, (room.width - 2) / size.width, (room.height - 2) / size.height);
  const scale = typeof zoom === 'number' ? zoom : Math.max(fitted, zoom === 'fit' ? 0.05 : READABLE);
  const drag = useRef<{ from: Point; hasMoved: boolean } | null>(null);

  function zoomBy(factor: number, about?: Point): void {
    const sheet = port.current?.firstElementChild;
    if (!port.current || !sheet) return;
    const frame = port.current.getBoundingClientRect();
    const { x, y } = about ?? { x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 };
    const before = sheet.getBoundingClientRect();
    flushSync(() => setZoom(Math.min(ZOOM.most, Math.max(ZOOM.least, scale * factor))));
    const after = sheet.getBoundingClientRect();
    const grown = after.width / before.width;
    port.current.scrollBy(after.x + (x - before.x) * grown - x, after.y + (y - before.y) * grown - y);
  }

  // A pinch on a trackpad arrives as a wheel with Ctrl. React's own listener could not cancel it.
  const pinch = useEffectEvent((event: WheelEvent) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomBy(Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100), event);
  });
  useEffect(() => {
    const listening = new AbortController();
    port.current?.addEventListener('wheel', (event) => pinch(event), {
      passive: false,
      signal: listening.signal,
    });
    return () => listening.abort();
  }, []);

  useLayoutEffect(() => {
    const lit = [...(port.current?.querySelectorAll('[data-state-id][data-light="now"]') ?? [])];
    const [card, frame] = [lit.at(-1)?.getBoundingClientRect(), port.current?.getBoundingClientRect()];
    // One that is out of sight comes to the middle, so that its arrows show too.
    const isAway = card && frame && (card.top > frame.bottom || card.left > frame.right);
    const place = isAway ? 'center' : 'nearest';
    lit.at(-1)?.scrollIntoView({ block: place, inline: place });
  }, [state, room]);

  function pan({ buttons, pointerType, clientX, clientY, pointerId, currentTarget }: PointerEvent): void {
    if (!drag.current || buttons !== 1 || pointerType === 'touch') return;
    const [x, y] = [drag.current.from.x - clientX, drag.current.from.y - clientY];
    if (!drag.current.hasMoved && Math.hypot(x, y) < DRAG) return;
    // Capturing also keeps the click that ends the drag from reaching a card.
    currentTarget.setPointerCapture(pointerId);
    port.current?.scrollBy(x, y);
    drag.current = { from: { x: clientX, y: clientY }, hasMoved: true };
  }

  const zoomIn = (): void => zoomBy(ZOOM.step);
  useKeys({ '+': zoomIn, '=': zoomIn, '-': () => zoomBy(1 / ZOOM.step), '0': () => setZoom('fit') });

  return (
    <div className={styles.canvas}>
      <section ref={port} className={styles.port} aria-label="Diagram">
        <div
          className={styles.sheet}
          style={{ width: size.width * scale, height: size.height * scale }}
          onPointerDown={({ clientX, clientY }) =>
            (drag.current = { from: { x: clientX, y: clientY }, hasMoved: false })
          }
          onPointerMove={pan}
          onDragStart={(event) => event.preventDefault()}
        >
          <DiagramSvg drawing={drawing} marks={marks} />
        </div>
      </section>
      <div className={styles.zoom}>
        <Buttons
          of={[
            ['−', () => zoomBy(1 / ZOOM.step), { 'aria-label': 'Zoom out' }],
            ['+', zoomIn, { 'aria-label': 'Zoom in' }],
            ['Fit', () => setZoom('fit')],
          ]}
        />
      </div>
    </div>
  );
}

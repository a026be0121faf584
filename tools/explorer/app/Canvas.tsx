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
import { LEGEND } from '../diagram/Legend.tsx';
import { LOOKS } from '../diagram/looks.tsx';
import type { Marks } from '../diagram/marks.ts';
import { Buttons } from './Buttons.tsx';
import styles from './Canvas.module.css';
import { Sign } from './parts.tsx';
import { useKeys } from './use-keys.ts';
import { useSize } from './use-size.ts';

const ZOOM = { least: 0.25, most: 4, step: 1.25, mostFitted: 1.3 };
/** Any smaller, a diagram is only a map, and picking a card zooms in on it. */
const READABLE = 0.8;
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
  // On the page the legend stands beneath the diagram, where it is always in sight.
  const shown = { ...drawing, hasLegend: false };
  const size = sizeOf(shown);
  // A step opens whole, unless a state in it was picked. The storyboard is read downwards, like a page.
  const [zoom, setZoom] = useState<number | 'fit' | 'picked' | 'width'>(
    !drawing.hasLegend ? 'width' : state?.includes('.') ? 'picked' : 'fit',
  );
  const across = Math.min(ZOOM.mostFitted, (room.width - 2) / size.width);
  const fitted = zoom === 'width' ? across : Math.min(across, (room.height - 2) / size.height);
  const isPicked = zoom === 'picked';
  const opened = isPicked && fitted < READABLE ? 1 : Math.max(fitted, 0.05);
  const scale = typeof zoom === 'number' ? zoom : opened;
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

  function showLit(): void {
    const lit = [...(port.current?.querySelectorAll('[data-state-id][data-light="now"]') ?? [])];
    const [card, frame] = [lit.at(-1)?.getBoundingClientRect(), port.current?.getBoundingClientRect()];
    // One that is out of sight comes to the middle, so that its arrows show too.
    const isAway =
      card &&
      frame &&
      (card.top > frame.bottom ||
        card.left > frame.right ||
        card.bottom < frame.top ||
        card.right < frame.left);
    const place = isAway ? 'center' : 'nearest';
    lit.at(-1)?.scrollIntoView({ block: place, inline: place });
  }
  useLayoutEffect(showLit, [state, room, isPicked]);

  function showFullSize(): void {
    flushSync(() => setZoom(1));
    showLit();
  }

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
          role="presentation"
          onClick={({ target }) => {
            if (zoom === 'fit' && target instanceof Element && target.closest('a')) setZoom('picked');
          }}
          onDragStart={(event) => event.preventDefault()}
        >
          <DiagramSvg drawing={shown} marks={marks} />
        </div>
      </section>
      <div className={styles.foot}>
        <ul aria-label="Legend">
          {drawing.hasLegend &&
            LEGEND.map((look) => (
              <li key={look}>
                <Sign look={look} /> {LOOKS[look].meaning}
              </li>
            ))}
        </ul>
        <Buttons
          of={[
            ['−', () => zoomBy(1 / ZOOM.step), { 'aria-label': 'Zoom out' }],
            ['+', zoomIn, { 'aria-label': 'Zoom in' }],
            ['Full size', showFullSize],
            ['Fit', () => setZoom('fit')],
          ]}
        />
      </div>
    </div>
  );
}

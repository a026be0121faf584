import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import type { AnyEventObject } from 'xstate';
import type { Report, Scene } from '../screen/messages.ts';

interface ScreenFrameProps {
  title: string;
  scene: Scene;
  onSent?: (event: AnyEventObject) => void;
  onFollowed?: (link: string) => void;
}

export function ScreenFrame({ title, scene, onSent, onFollowed }: ScreenFrameProps): ReactNode {
  const frame = useRef<HTMLIFrameElement>(null);
  const [loads, setLoads] = useState(0);
  const sceneKey = JSON.stringify([scene.flow, scene.moves, scene.overrides, scene.find]);

  const hear = useEffectEvent(({ source, data }: MessageEvent<Report>) => {
    if (source !== frame.current?.contentWindow) return;
    if (data.type === 'ready') setLoads(loads + 1);
    if (data.type === 'failed') reportError(new Error(data.message));
    if (data.type === 'sent') onSent?.(data.event);
    if (data.type === 'followed') onFollowed?.(data.link);
  });
  useLayoutEffect(() => {
    const listener = (message: MessageEvent<Report>): void => hear(message);
    addEventListener('message', listener);
    return () => removeEventListener('message', listener);
  }, []);

  const show = useEffectEvent(() => frame.current?.contentWindow?.postMessage(scene, '*'));
  useEffect(() => {
    if (loads > 0) show();
  }, [loads, sceneKey]);

  return <iframe ref={frame} title={title} src="screen.html" />;
}

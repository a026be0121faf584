import { useRouter } from '@tanstack/react-router';
import { useEffect, useId, useRef, useState, type ComponentProps } from 'react';

interface Disclosure {
  isOpen: boolean;
  trigger: ComponentProps<'button'>;
  panelId: string;
}

/** A menu that closes on Escape, on navigation, and when a press or the focus lands outside it. */
export function useDisclosure(): Disclosure {
  const [isOpen, setOpen] = useState(false);
  const ref = useRef<HTMLButtonElement>(null);
  const panelId = useId();
  const router = useRouter();

  useEffect(() => {
    if (!isOpen) return undefined;
    const close = (): void => setOpen(false);
    const listening = new AbortController();
    const parts = [ref.current, document.getElementById(panelId)];

    function closeIfOutside({ target }: Event): void {
      if (target instanceof Node && !parts.some((part) => part?.contains(target))) close();
    }
    function closeOnEscape({ key }: KeyboardEvent): void {
      if (key !== 'Escape') return;
      close();
      ref.current?.focus();
    }

    const { signal } = listening;
    document.addEventListener('pointerdown', closeIfOutside, { signal });
    document.addEventListener('focusin', closeIfOutside, { signal });
    document.addEventListener('keydown', closeOnEscape, { signal });
    signal.addEventListener('abort', router.subscribe('onBeforeLoad', close));
    return () => listening.abort();
  }, [isOpen, panelId, router]);

  return {
    isOpen,
    panelId,
    trigger: { ref, 'aria-expanded': isOpen, 'aria-controls': panelId, onClick: () => setOpen(!isOpen) },
  };
}

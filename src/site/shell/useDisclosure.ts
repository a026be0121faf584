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
    const parts = [ref.current, document.getElementById(panelId)];

    function closeIfOutside({ target }: Event): void {
      if (target instanceof Node && !parts.some((part) => part?.contains(target))) close();
    }
    function closeOnEscape({ key }: KeyboardEvent): void {
      if (key !== 'Escape') return;
      close();
      ref.current?.focus();
    }

    document.addEventListener('pointerdown', closeIfOutside);
    document.addEventListener('focusin', closeIfOutside);
    document.addEventListener('keydown', closeOnEscape);
    const unsubscribe = router.subscribe('onBeforeLoad', close);
    return () => {
      document.removeEventListener('pointerdown', closeIfOutside);
      document.removeEventListener('focusin', closeIfOutside);
      document.removeEventListener('keydown', closeOnEscape);
      unsubscribe();
    };
  }, [isOpen, panelId, router]);

  return {
    isOpen,
    panelId,
    trigger: { ref, 'aria-expanded': isOpen, 'aria-controls': panelId, onClick: () => setOpen(!isOpen) },
  };
}

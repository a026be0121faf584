import { useRef, type ReactNode } from 'react';
import { moveTo, type Address } from './address.ts';
import { Switch } from './Buttons.tsx';
import { useSize } from './use-size.ts';
import styles from './Workspace.module.css';

export const DEVICES = { phone: { width: 360, height: 740 }, desktop: { width: 1280, height: 800 } };
export type Device = keyof typeof DEVICES;

export const deviceOf = ({ device }: Address): Device => (device === 'desktop' ? device : 'phone');

export function DeviceSwitch({ address }: { address: Address }): ReactNode {
  return (
    <Switch
      options={['phone', 'desktop']}
      value={deviceOf(address)}
      onChange={(device) => moveTo({ ...address, device })}
    />
  );
}

/** Gives its child the device's true width, and shrinks the result to the room that there is. */
export function Scaled({ device, children }: { device: Device; children: ReactNode }): ReactNode {
  const room = useRef<HTMLDivElement>(null);
  const size = useSize(room);
  const { width, height } = DEVICES[device];
  const scale = Math.min(1, size.width / width) || 1;
  return (
    <div ref={room} className={styles.room}>
      <div className={styles.device} style={{ width, height: Math.min(height, size.height / scale), scale }}>
        {children}
      </div>
    </div>
  );
}

import type { ReactNode } from 'react';
import styles from './Lagoon.module.css';

const HORIZON = 340;
const CABLES = Array.from({ length: 8 }, (_, index) => {
  const top = `M452 ${128 + index * 13}`;
  return `${top}L${196 + index * 29} 312${top}L${600 - index * 16} 312`;
}).join('');

/** Sunrise behind a cable-stayed bridge, in the lender's colours. */
export function Lagoon(): ReactNode {
  return (
    <svg className={styles.scene} viewBox="0 50 640 410" aria-hidden="true">
      <g className={styles.rings}>
        {[205, 245, 285].map((radius) => (
          <path key={radius} d={`M${320 - radius} ${HORIZON}a1 1 0 0 1 ${2 * radius} 0`} />
        ))}
      </g>
      <path className={styles.sun} d={`M155 ${HORIZON}a1 1 0 0 1 330 0Z`} />
      <path
        className={styles.shore}
        d="M8 340v-26h22v-30h24v38h10v-74l26-12v70h10v-40h28v-52h8v-16h3v16h15v84h10v-22h20v64Z"
      />
      <path className={styles.cables} d={CABLES} />
      <path
        className={styles.shore}
        d="M449 104h6l7 236h-20ZM170 310h462v8h-22v22h-7v-22h-72v22h-7v-22H372v22h-7v-22h-84v22h-7v-22H170ZM8 338h624v4H8Z"
      />
      <path
        className={styles.water}
        d="M40 362h84m392 0h76M92 386h70m320 0h60M150 410h60m230 0h70M210 434h44m130 0h46"
      />
      <path className={styles.glow} d="M170 362h300M204 386h140m26 0h68M246 410h30m24 0h96M286 434h68" />
    </svg>
  );
}

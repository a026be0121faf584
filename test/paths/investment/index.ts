export { eventAt, isOver } from './addresses.ts';
export { drivers } from './drivers.ts';
export { endpoints } from './endpoints.ts';
export { screens } from './screens.ts';

import type { InspectionEvent } from 'xstate';

type Inspector = (event: InspectionEvent) => void;

declare global {
  var inspectFlow: Inspector | undefined;
}

/** The path tests set this before the page loads, to see which transitions the shipped actor takes. */
export function inspector(): Inspector | undefined {
  return globalThis.inspectFlow;
}

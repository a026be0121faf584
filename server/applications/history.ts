import type { StageChange } from '../../domain/contract/submitted.ts';
import type { Application } from '../db/schema.ts';

/** Every stage that it has been in, from its submission on. A draft has none. */
export function historyOf({ submittedAt, history }: Application): StageChange[] {
  if (!submittedAt) return [];
  return [
    { stage: 'received', at: submittedAt.toISOString(), by: 'applicant', message: null, documents: [] },
    ...history,
  ];
}

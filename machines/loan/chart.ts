import { setup } from 'xstate';
import type { Address } from '../../domain/loan/addresses.ts';
import { makersFor } from '../actions.ts';
import { endings } from '../calls.ts';
import { SLOW_UPLOAD_MS } from '../files.ts';
import type { Tag } from '../form-step.ts';
import type { PageMeta } from '../position.ts';
import { loanCalls } from './calls.ts';
import type { LoanContext, Shown } from './context.ts';
import type { LoanEffect, LoanEvent } from './events.ts';

export const DELAYS = {
  welcomePause: 700,
  slowUpload: SLOW_UPLOAD_MS,
  countdown: 5000,
  newsPause: 30_000,
} as const;

interface LoanTypes {
  context: LoanContext;
  input: Partial<LoanContext>;
  events: LoanEvent;
  emitted: LoanEffect;
  meta: PageMeta<Shown, Address>;
  tags: Tag | 'welcomeBack';
}

/** What every step shares. A step's own guards and actions are in its file. */
export const chart = setup({ types: {} as LoanTypes, actors: loanCalls, delays: DELAYS, guards: endings });

export type StateConfig = Parameters<typeof chart.createStateConfig>[0];

export const { guard, update, keep, effect } = makersFor<LoanContext, LoanEffect>();

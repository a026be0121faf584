/** The pieces that give every step the same shape. */
import { NO_ANSWER } from '../../form-step.ts';
import { ROUTES, type Page } from '../pages.ts';

interface Place<Id extends Page> {
  id: Id;
  meta: { route: string };
  entry: { type: 'show'; params: Id };
}

export function page<Id extends Page>(id: Id): Place<Id> {
  return { id, meta: { route: ROUTES[id] }, entry: { type: 'show', params: id } };
}

/** Only states at rest take this, so an address change never interrupts a call. */
export const OPEN = {
  target: '#routing',
  actions: ['readAddress', 'keepWish'],
  description: 'Opens another address',
} as const;

export const INVALID = {
  target: '.invalid',
  actions: ['forgetProblem', 'warnInvalid'],
  description: 'Continues with answers missing or wrong',
} as const;

export const report = ['keepProblem', 'announceProblem'] as const;

export const whenSignedOut = {
  guard: 'isSignedOut',
  target: '#signIn',
  actions: report,
  description: 'The sign-in has expired',
} as const;

export const whenOutOfDate = {
  guard: 'isOutOfDate',
  target: '#conflict',
  actions: 'keepProblem',
  description: 'The application has changed elsewhere',
} as const;

export const whenSavedFromPreview = {
  guard: 'isSavedFromPreview',
  target: '#preview',
  actions: 'keepSaved',
  description: 'Saved, after a change from the preview',
} as const;

export const whenNotAccepted = [
  {
    guard: 'isRefused',
    target: 'form.invalid',
    actions: report,
    description: 'The server refuses the answers',
  },
  { target: 'form.editing', actions: report, description: NO_ANSWER },
] as const;

export const whenNotSaved = [whenOutOfDate, whenSignedOut, ...whenNotAccepted] as const;

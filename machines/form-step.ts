/** What a form step looks like in either chart. */
import { assign, emit, enqueueActions, type EventObject } from 'xstate';
import type { FileField } from '../domain/files.ts';
import type { Answers } from '../domain/form.ts';
import { MESSAGES } from '../domain/messages.ts';
import { outcomeGuards, problemOf, type Problem, type Toast } from './calls.ts';
import { sharedBy } from './shared.ts';

/** One event for each of the types. */
export type Each<Type extends string, Fields = unknown> = Type extends string
  ? { type: Type } & Fields
  : never;

export type FormEffect =
  | { type: 'toast'; toast: Toast }
  | { type: 'forgetEverythingTyped' }
  | { type: 'forgetTyped'; page: string; fields?: string[] }
  /** Puts answers in the boxes on screen. With none, the form goes back to what is saved. */
  | { type: 'retype'; page: string; answers: Answers | null }
  /** Types into a form that is not on screen yet, beside whatever else was typed there. */
  | { type: 'typeIn'; page: string; answers: Record<string, string> }
  /** Brings back what was typed elsewhere, by page. What this tab has typed since is kept. */
  | { type: 'restoreTyped'; forms: Record<string, Answers> }
  /** What the server now holds, by page and box. Typing yields to an answer that has changed since the last time. */
  | { type: 'savedAnswers'; forms: Record<string, Answers> }
  /** This page's typing is later than any save so far, so it does not yield. */
  | { type: 'keepTyping'; page: string }
  /** Draws the screen anew, so that no box keeps what it held. */
  | { type: 'blankScreen' }
  /** A reload loses a picked file, and the form then asks for it by name. */
  | { type: 'rememberFileNames'; page: string; names: Partial<Record<FileField, string>> };

/**
 * - `busy`: the chart is waiting, and the buttons are disabled.
 * - `preparing`: it waits for a picked file.
 * - `typing`: the applicant can carry on meanwhile, and what they do replaces the wait.
 * - `slow`: an upload can be cancelled.
 * - `doubting`: the form asks about a likely slip.
 * - `unanswered`: it is not known whether the server has what the page last sent.
 */
export type Tag = 'busy' | 'preparing' | 'typing' | 'slow' | 'doubting' | 'unanswered';

export const forForms = sharedBy<{ problem: Problem | null }, EventObject, FormEffect>()({
  guards: outcomeGuards,
  actions: {
    showProblemOnPage: assign(({ event }) => ({ problem: problemOf(event) })),
    clearProblem: assign({ problem: null }),
    toastProblem: enqueueActions(({ event, enqueue }) => {
      const problem = problemOf(event);
      enqueue.assign({ problem });
      if (problem) enqueue.emit({ type: 'toast', toast: problem.toast });
    }),
    say: emit((_, toast: Toast) => ({ type: 'toast', toast })),
    forgetEverythingTyped: emit({ type: 'forgetEverythingTyped' }),
    blankScreen: emit({ type: 'blankScreen' }),
  },
});

export const say = (tone: Toast['tone'], message: string, title?: string) =>
  ({ type: 'say', params: { tone, message, ...(title && { title }) } }) as const;

export const formStates = {
  editing: { description: 'The form waits for answers.' },
  invalid: { meta: { label: 'Mistakes shown' }, description: 'The form shows what must be corrected.' },
} as const;

export const INVALID = {
  target: '.invalid',
  actions: ['clearProblem', say('warning', MESSAGES.invalidForm, MESSAGES.invalidFormTitle)],
  description: 'Sends the form with answers missing or wrong',
} as const;

export const whenNoAnswer = (target: string) =>
  ({ target, actions: 'toastProblem', description: 'No answer from the server' }) as const;

export const whenRefused = {
  guard: 'isRefused',
  target: 'form.invalid',
  actions: 'toastProblem',
  description: 'The server refuses the answers',
} as const;

export const whenNotAccepted = [whenRefused, whenNoAnswer('form.editing')] as const;

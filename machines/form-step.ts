/** What a form step looks like in either chart. */
import type { FileField } from '../domain/files.ts';
import type { Answers } from '../domain/form.ts';
import { MESSAGES } from '../domain/messages.ts';
import { makersFor, otherwise, when, type Action } from './actions.ts';
import { problemOf, type Ended, type Problem, type Toast } from './calls.ts';

export type FormEffect =
  | { type: 'toast'; toast: Toast }
  | { type: 'forgetEverythingTyped' }
  | { type: 'forgetTyped'; page: string; fields?: string[] }
  /** Puts answers in the boxes on screen. With none, the form goes back to what is saved. */
  | { type: 'retype'; page: string; answers: Answers | null }
  /** Brings back what was typed elsewhere, by page. What this tab has typed since is kept. */
  | { type: 'restoreTyped'; forms: Record<string, Answers> }
  /** Draws the screen anew, so that no box keeps what it held. */
  | { type: 'blankScreen' }
  /** A reload loses a picked file, and the form then asks for it by name. */
  | { type: 'rememberFileNames'; page: string; names: Partial<Record<FileField, string>> };

/**
 * - `busy`: the chart is waiting, and the buttons are disabled.
 * - `preparing`: it waits for a picked file.
 * - `typing`: the applicant can carry on meanwhile, and what they do replaces the wait.
 * - `slow`: an upload can be cancelled.
 */
export type Tag = 'busy' | 'preparing' | 'typing' | 'slow';

const { update, effect } = makersFor<{ problem: Problem | null }, FormEffect>();

export const keepProblem = update((_, event: Ended) => ({ problem: problemOf(event) }));
export const forgetProblem = update(() => ({ problem: null }));
export const announceProblem = effect(({ problem }) => problem && { type: 'toast', toast: problem.toast });
export const report = [keepProblem, announceProblem] as const;
export const forgetEverythingTyped = effect(() => ({ type: 'forgetEverythingTyped' }));

export const blankScreen = effect(() => ({ type: 'blankScreen' }));

export const say = (tone: Toast['tone'], message: string): Action<unknown> =>
  makersFor<unknown, FormEffect>().effect(() => ({ type: 'toast', toast: { tone, message } }));

const warnInvalid = effect(() => ({
  type: 'toast',
  toast: { tone: 'warning', title: MESSAGES.invalidFormTitle, message: MESSAGES.invalidForm },
}));

export const formStates = {
  editing: { description: 'The form is being filled in.' },
  invalid: { description: 'The form shows what must be corrected.' },
} as const;

export const INVALID = {
  target: '.invalid',
  actions: [forgetProblem, warnInvalid],
  description: 'Continues with answers missing or wrong',
} as const;

export const NO_ANSWER = 'No answer from the server';

export const whenNotAccepted = [
  when('isRefused', 'form.invalid', 'The server refuses the answers', report),
  otherwise('form.editing', NO_ANSWER, report),
] as const;

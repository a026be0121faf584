/** The states that a file passes through in either chart: it is prepared when picked, and sent later. */
import { and, stateIn } from 'xstate';
import { makersFor, otherwise, when, type Guard } from './actions.ts';
import { call, calling, problemOf, valueOf, type Ended } from './calls.ts';
import { say, type FormEffect } from './form-step.ts';

export const SLOW_UPLOAD_MS = 3000;

/** Checks a picked file, and shrinks a photo. */
export const prepareFile = call<File, File>();

export interface Picked {
  /** Ready to send. */
  file?: File | undefined;
  /** Why the last pick could not be used. */
  advice?: string | undefined;
}

/** By form, or by kind of document. */
export type Picks = Partial<Record<string, Picked>>;

const { guard, update, effect } = makersFor<{ picks: Picks }, FormEffect>();

/** A file that is refused leaves the one before it in place. */
export function withPick(picks: Picks, key: string, event: Ended<File>): Picks {
  return {
    ...picks,
    [key]: { file: valueOf(event) ?? picks[key]?.file, advice: problemOf(event)?.toast.message },
  };
}

export function withoutAdvice(picks: Picks): Picks {
  return Object.fromEntries(Object.entries(picks).map(([key, picked]) => [key, { file: picked?.file }]));
}

function pickedFile({ event }: { event: { type: string; file?: File } }): File {
  if (!event.file) throw new Error(`${event.type} has no file to prepare`);
  return event.file;
}

export const PREPARE = { ...calling('prepareFile'), input: pickedFile } as const;

export const pickFile = (page: string) =>
  ({ target: `#${page}.preparing`, reenter: true, description: 'Picks a file' }) as const;

/** Stands beside `pickFile`. A refused pick holds the form up until another is picked, or this is chosen. */
export const keepOldFile = (page: string) =>
  ({
    guard: guard('hasRefusedPick', ({ picks }) => picks[page]?.advice !== undefined),
    target: '.editing',
    actions: [
      update(({ picks }) => ({ picks: withoutAdvice(picks) })),
      say('success', 'We are keeping your earlier file.'),
    ],
    description: 'Keeps the earlier file',
  }) as const;

const keepFile = (page: string) =>
  [
    update(({ picks }, event: Ended<File>) => ({ picks: withPick(picks, page, event) })),
    effect(
      (_, { output }: Ended<File>) =>
        output.kind === 'ok' && { type: 'rememberFileName', page, name: output.value.name },
    ),
  ] as const;

function hasContinued(page: string): Guard<unknown> {
  const both: unknown = and(['isOk', stateIn(`#${page}.preparing.continuing`)]);
  return Object.defineProperty(both as Guard<unknown>, 'name', { value: 'hasContinued' });
}

/** Stands beside a page's `form` and `saving`. `send` is the form's event, and `hold` keeps its answers. */
export const preparing = <const Hold>(page: string, send: string, hold: Hold) =>
  ({
    description: 'The picked file is checked, and a photo is shrunk.',
    tags: ['busy', 'preparing'] as ['busy', 'preparing'],
    initial: 'typing',
    states: {
      typing: {
        description: 'The rest of the form can be filled in meanwhile.',
        tags: 'typing',
        on: {
          PICK_FILE: pickFile(page),
          [send]: { target: 'continuing', actions: hold, description: 'Continues before the file is ready' },
        },
      },
      continuing: { description: 'The form will be sent as soon as its file is ready.' },
    },
    invoke: {
      ...PREPARE,
      onDone: [
        when(hasContinued(page), 'saving', 'Ready, and wanted now', keepFile(page)),
        when('isOk', 'form.editing', 'Ready to send', keepFile(page)),
        otherwise('form.invalid', 'The file cannot be used', keepFile(page)),
      ],
    },
  }) as const;

/** The inside of a state that sends a file: once it is slow, it says so and can be cancelled. */
export const whileUploading = (cancelTarget: string) =>
  ({
    tags: 'busy',
    initial: 'sending',
    states: {
      sending: {
        description: 'The upload has just begun.',
        after: {
          slowUpload: { target: 'slow', description: `Still going after ${SLOW_UPLOAD_MS / 1000} seconds` },
        },
      },
      slow: {
        description: 'The upload is taking a while, and can be cancelled.',
        tags: 'slow',
        on: {
          CANCEL: {
            target: cancelTarget,
            actions: say('warning', 'The upload is cancelled. Your answers are still here.'),
            description: 'Cancels the upload',
          },
        },
      },
    },
  }) as const;

/** The states that a file passes through in either chart: it is prepared when picked, and sent later. */
import { assertEvent, assign, enqueueActions } from 'xstate';
import { FILE_FIELDS, sideOf, type FileField } from '../domain/files.ts';
import { call, calling, problemOf, replyTo, waiting, type CallEnded } from './calls.ts';
import { say, whenRefused, type FormEffect } from './form-step.ts';
import { sharedBy } from './shared.ts';
import { changing } from './unanswered.ts';

export const SLOW_UPLOAD_MS = 3000;

export interface Picked {
  /** As it was picked, while it is being prepared. */
  raw?: File | undefined;
  /** Ready to send. */
  file?: File | undefined;
  /** Why the last pick could not be used. */
  advice?: string | undefined;
  /** The stored file is to be deleted at the next save. */
  isRemoved?: boolean | undefined;
}

/** Checks picked files, and shrinks photos. Each comes back as a `file` or as `advice`. */
export const prepareFile = call<File[], Picked[]>();

/** By form. A back stands under the name that `sideOf` gives. */
export type Picks = Partial<Record<string, Picked>>;

export interface PickFile {
  type: 'PICK_FILE';
  file: File;
  field?: FileField;
}

function eachSide(
  picks: Picks,
  page: string,
  change: (picked: Picked, field: FileField) => Picked | undefined,
): Picks {
  const changed = FILE_FIELDS.flatMap((field) => {
    const picked = picks[sideOf(page, field)];
    return picked ? [[sideOf(page, field), change(picked, field)]] : [];
  });
  return { ...picks, ...Object.fromEntries(changed) };
}

export function withoutPicks(picks: Picks, page: string): Picks {
  return eachSide(picks, page, () => undefined);
}

export function withoutAdvice(picks: Picks): Picks {
  const kept = Object.entries(picks).map(([key, { file, isRemoved } = {}]) => [key, { file, isRemoved }]);
  return Object.fromEntries(kept);
}

/** The front may still be in hand when the back is picked. */
function rawIn(picks: Picks, page: string): File[] {
  return FILE_FIELDS.flatMap((field) => picks[sideOf(page, field)]?.raw ?? []);
}

/** `destination` is the page on show, and so the form whose files these are. */
type Context = { picks: Picks; destination: string };
type FileEvent = PickFile | CallEnded<{ prepareFile: typeof prepareFile }>;

export const forFiles = sharedBy<Context, FileEvent, FormEffect>()({
  guards: {
    hasRefusedPick: ({ context: { picks, destination } }) =>
      FILE_FIELDS.some((field) => picks[sideOf(destination, field)]?.advice),
    areUsable: ({ event }) => replyTo(event, 'prepareFile').every(({ file }) => file),
  },
  actions: {
    holdFile: assign(({ context: { picks, destination }, event }) => {
      assertEvent(event, 'PICK_FILE');
      const side = sideOf(destination, event.field ?? 'file');
      return { picks: { ...picks, [side]: { ...picks[side], raw: event.file } } };
    }),
    // A file that is refused leaves the one before it in place.
    rememberFiles: enqueueActions(({ context: { picks: before, destination: page }, event, enqueue }) => {
      const reply = replyTo(event, 'prepareFile');
      const picks = eachSide(before, page, ({ raw, ...earlier }) => {
        const prepared = raw && reply[rawIn(before, page).indexOf(raw)];
        return prepared?.file ? prepared : { ...earlier, ...prepared };
      });
      const names = FILE_FIELDS.flatMap((field) => {
        const name = picks[sideOf(page, field)]?.file?.name;
        return name ? [[field, name]] : [];
      });
      enqueue.assign({ picks });
      if (reply.some(({ file }) => file))
        enqueue.emit({ type: 'rememberFileNames', page, names: Object.fromEntries(names) });
    }),
    forgetRefusedPick: assign(({ context }) => ({ picks: withoutAdvice(context.picks) })),
    removeBack: enqueueActions(({ context: { picks, destination: page }, enqueue }) => {
      enqueue.assign({ picks: { ...picks, [sideOf(page, 'file_back')]: { isRemoved: true } } });
      enqueue.emit({ type: 'rememberFileNames', page, names: { file_back: '' } });
    }),
    dropUnreadableFiles: assign(({ context: { picks, destination }, event }) => ({
      picks: eachSide(picks, destination, (picked, field) => {
        const advice = problemOf(event)?.errors?.[field];
        return advice ? { advice } : picked;
      }),
    })),
  },
});

export const pickFile = (page: string) =>
  ({
    target: `#${page}.preparing`,
    reenter: true,
    actions: 'holdFile',
    description: 'Picks a file',
  }) as const;

/** A refused pick holds the form up until another is picked, or this is chosen. */
export const KEEP_FILE = {
  guard: 'hasRefusedPick',
  target: '.editing',
  actions: ['forgetRefusedPick', say('success', 'We are keeping your earlier file.')],
  description: 'Presses “Keep …” for the earlier file',
} as const;

export const REMOVE_BACK = {
  target: '.editing',
  actions: 'removeBack',
  description: 'Presses “Remove the back”',
} as const;

export const whenFileRefused = { ...whenRefused, actions: ['toastProblem', 'dropUnreadableFiles'] } as const;

/** Stands beside a page's `form`. `send` is the form's event, and `next` is where that leads. */
export const preparing = (page: string, send: string, next: string) =>
  ({
    description: 'The picked file is checked, and a photo is shrunk.',
    ...waiting,
    tags: ['busy', 'preparing'] as ['busy', 'preparing'],
    initial: 'typing',
    states: {
      typing: {
        description: 'The rest of the form can be filled in meanwhile.',
        tags: 'typing',
        on: {
          PICK_FILE: pickFile(page),
          [send]: {
            target: 'continuing',
            actions: 'holdAnswers',
            description: 'Presses “Continue” before the file is ready',
          },
        },
      },
      continuing: {
        description: 'The form will be sent as soon as its file is ready.',
        on: {
          'xstate.done.actor.prepareFile': {
            guard: 'areUsable',
            target: `#${page}.${next}`,
            actions: 'rememberFiles',
            description: 'Ready, and wanted now',
          },
        },
      },
    },
    invoke: {
      ...calling('prepareFile'),
      input: ({ context }: { context: Context }) => rawIn(context.picks, page),
      onDone: [
        {
          guard: 'areUsable',
          target: 'form.editing',
          actions: 'rememberFiles',
          description: 'Ready to send',
        },
        { target: 'form.invalid', actions: 'rememberFiles', description: 'The file cannot be used' },
      ],
    },
  }) as const;

/** The inside of a state that sends a file: once it is slow, it says so and can be cancelled. */
export const uploading = (whenCancelled: string) =>
  ({
    ...changing,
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
            target: whenCancelled,
            actions: say('warning', 'We have stopped sending. Your answers are still here.'),
            description: 'Presses “Cancel upload”',
          },
        },
      },
    },
  }) as const;

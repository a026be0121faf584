/** The states that a file passes through in either chart: it is prepared when picked, and sent later. */
import { and, stateIn } from 'xstate';
import { FILE_FIELDS, sideOf, type FileField } from '../domain/files.ts';
import { makersFor, otherwise, when, type Guard } from './actions.ts';
import { call, calling, problemOf, valueOf, type Ended } from './calls.ts';
import { report, say, whenNotAccepted, type FormEffect } from './form-step.ts';

export const SLOW_UPLOAD_MS = 3000;

export interface Picked {
  /** As it was picked, while it is being prepared. */
  raw?: File | undefined;
  /** Ready to send. */
  file?: File | undefined;
  /** Why the last pick could not be used. */
  advice?: string | undefined;
  /** The last try to send it got no answer, or was cancelled. */
  isUnsent?: boolean | undefined;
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

const { guard, update, effect } = makersFor<{ picks: Picks }, FormEffect>();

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

export const areUsable = makersFor<unknown, FormEffect>().guard(
  'areUsable',
  (_, event: Ended<Picked[]>) => valueOf(event)?.every(({ file }) => file) ?? false,
);

export const pickFile = (page: string) =>
  ({
    target: `#${page}.preparing`,
    reenter: true,
    actions: update(({ picks }, { file, field = 'file' }: PickFile) => ({
      picks: { ...picks, [sideOf(page, field)]: { ...picks[sideOf(page, field)], raw: file } },
    })),
    description: 'Picks a file',
  }) as const;

/** Stands beside `pickFile`. A refused pick holds the form up until another is picked, or this is chosen. */
export const keepOldFile = (page: string) =>
  ({
    guard: guard('hasRefusedPick', ({ picks }) =>
      FILE_FIELDS.some((field) => picks[sideOf(page, field)]?.advice),
    ),
    target: '.editing',
    actions: [
      update(({ picks }) => ({ picks: withoutAdvice(picks) })),
      say('success', 'We are keeping your earlier file.'),
    ],
    description: 'Keeps the earlier file',
  }) as const;

export const removeBack = (page: string) =>
  ({
    target: '.editing',
    actions: [
      update(({ picks }) => ({ picks: { ...picks, [sideOf(page, 'file_back')]: { isRemoved: true } } })),
      effect(() => ({ type: 'rememberFileNames', page, names: { file_back: '' } })),
    ],
    description: 'Removes the back of the ID',
  }) as const;

/** A file that is refused leaves the one before it in place. */
const keepFiles = (page: string) =>
  [
    update(({ picks }, event: Ended<Picked[]>) => ({
      picks: eachSide(picks, page, ({ raw, ...before }) => {
        const prepared = raw && valueOf(event)?.[rawIn(picks, page).indexOf(raw)];
        return prepared?.file ? prepared : { ...before, ...prepared };
      }),
    })),
    effect(({ picks }, event: Ended<Picked[]>) => {
      const names = FILE_FIELDS.flatMap((field) => {
        const name = picks[sideOf(page, field)]?.file?.name;
        return name ? [[field, name]] : [];
      });
      const isAnyNew = valueOf(event)?.some(({ file }) => file);
      return isAnyNew && { type: 'rememberFileNames', page, names: Object.fromEntries(names) };
    }),
  ] as const;

export const markUnsent = (page: string): ReturnType<typeof update> =>
  update(({ picks }) => ({
    picks: eachSide(picks, page, (picked) => ({ ...picked, isUnsent: Boolean(picked.file) })),
  }));

/** A file that the server cannot open is dropped, with its reason. */
const dropRefused = (page: string) =>
  update(({ picks }, event: Ended) => ({
    picks: eachSide(picks, page, (picked, field) => {
      const advice = problemOf(event)?.errors?.[field];
      return advice ? { advice } : { ...picked, isUnsent: false };
    }),
  }));

/** `whenNotAccepted`, for a form with a file. */
export const whenFileNotAccepted = (page: string) =>
  [
    { ...whenNotAccepted[0], actions: [...report, dropRefused(page)] },
    { ...whenNotAccepted[1], actions: [...report, markUnsent(page)] },
  ] as const;

function hasContinued(page: string): Guard<unknown> {
  const both: unknown = and([areUsable, stateIn(`#${page}.preparing.continuing`)] as never);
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
      ...calling('prepareFile'),
      input: ({ context }: { context: { picks: Picks } }) => rawIn(context.picks, page),
      onDone: [
        when(hasContinued(page), 'saving', 'Ready, and wanted now', keepFiles(page)),
        when(areUsable, 'form.editing', 'Ready to send', keepFiles(page)),
        otherwise('form.invalid', 'The file cannot be used', keepFiles(page)),
      ],
    },
  }) as const;

/** The inside of a state that sends a file: once it is slow, it says so and can be cancelled. */
export const whileUploading = <const Note>(cancelTarget: string, noteCancelled: Note) =>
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
            actions: [noteCancelled, say('warning', 'The upload is cancelled. Your answers are still here.')],
            description: 'Cancels the upload',
          },
        },
      },
    },
  }) as const;

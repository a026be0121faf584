import type { Documents, Uploaded } from '../../../domain/contract/submitted.ts';
import { stillNeeded } from '../../../domain/stages.ts';
import { otherwise, when } from '../../actions.ts';
import { calling, problemOf, type Ended } from '../../calls.ts';
import { whileUploading, type Picked } from '../../files.ts';
import { forgetProblem, keepProblem, NO_ANSWER, report, say } from '../../form-step.ts';
import { tokenOf, type OwnFile } from '../calls.ts';
import { chart, guard, keep, update } from '../chart.ts';
import type { LoanContext, Outgoing } from '../context.ts';
import { expectEvent, type Sent } from '../events.ts';
import { nextToSend, unreadableFiles } from '../progress.ts';
import { OPEN, page } from './pages.ts';

const hasFileToSend = guard('hasFileToSend', (context) => nextToSend(context) !== undefined);
const hasAllDocuments = guard(
  'hasAllDocuments',
  (context) =>
    context.documents !== null &&
    [...stillNeeded(context.documents), ...context.outbox, ...unreadableFiles(context)].length === 0,
);
const isWrongPassword = guard('isWrongPassword', (_, event: Ended) =>
  Boolean(problemOf(event)?.errors?.password),
);

const keepDocuments = keep((_, documents: Documents) => ({ documents }));
/** The link may be another application's. */
const keepOwnOutbox = update(({ outbox, documents }) => ({
  outbox: outbox.filter(({ reference }) => reference === documents?.reference),
}));

/** A new pick replaces what was refused for that kind, and an earlier try of the same file. */
const addToOutbox = update(({ outbox, documents }, { kind, files }: Sent<'UPLOAD'>) => {
  const isReplaced = (one: Outgoing): boolean =>
    one.kind === kind && (!one.file || files.some(({ name }) => name === one.name));
  const added = files.map((raw) => ({ kind, name: raw.name, raw, reference: documents?.reference ?? '' }));
  return { outbox: [...outbox.filter((one) => !isReplaced(one)), ...added], problem: null };
});

const keepPrepared = keep(({ outbox }, prepared: Picked[]) => {
  const picked = outbox.filter(({ raw }) => raw);
  return { outbox: outbox.map((one) => ({ ...one, raw: undefined, ...prepared[picked.indexOf(one)] })) };
});

const keepUploaded = keep((context, uploaded: Uploaded) => {
  const { id, removal_key: removalKey, problem: _, ...documents } = uploaded;
  const sent = nextToSend(context);
  return {
    documents,
    outbox: context.outbox.filter((one) => one !== sent),
    sentFiles: {
      ...context.sentFiles,
      ...(sent && id && removalKey && { [id]: { name: sent.name, removalKey } }),
    },
  };
});

const noteRefused = update((context, event: Ended) => ({
  outbox: context.outbox.map((one) =>
    one === nextToSend(context) ? { ...one, file: undefined, advice: problemOf(event)?.toast.message } : one,
  ),
}));

const markUnsent = update(({ outbox }) => ({
  outbox: outbox.map((one) => ({ ...one, isUnsent: Boolean(one.file) })),
}));
const sendAgain = update(({ outbox }, { kind }: Sent<'RESEND'>) => ({
  outbox: outbox.map((one) => (one.kind === kind ? { ...one, isUnsent: false } : one)),
}));
const leaveOut = update(({ outbox }, { kind }: Sent<'LEAVE_OUT'>) => ({
  outbox: outbox.filter((one) => one.kind !== kind),
}));
const chooseFile = update((_, { id }: Sent<'TAKE_BACK' | 'GIVE_PASSWORD'>) => ({
  fileId: id,
  problem: null,
}));

function chosenFile(context: LoanContext): OwnFile {
  const id = context.fileId ?? '';
  return { ...tokenOf(context), id, removalKey: context.sentFiles[id]?.removalKey };
}

const whenLinkExpired = when('isSignedOut', 'linkExpired', 'The link has expired');

/** More can be added at any time, so these hold whether or not anything is missing. */
const withTheList = {
  OPEN,
  UPLOAD: { target: 'preparing', actions: addToOutbox, description: 'Picks files' },
  TAKE_BACK: { target: 'takingBack', actions: chooseFile, description: 'Takes a file back' },
} as const;

export const documents = chart.createStateConfig({
  ...page('documents'),
  description: 'Takes the remaining documents after submitting. Its link is all that it needs.',
  initial: 'loading',
  states: {
    loading: {
      description: 'The server says what it has, and what is missing.',
      tags: ['busy'],
      invoke: {
        ...calling('fetchDocuments'),
        input: ({ context }) => ({ token: context.documentsToken }),
        onDone: [
          when('isOk', 'deciding', 'The list arrives', [keepDocuments, keepOwnOutbox]),
          whenLinkExpired,
          otherwise('couldNotLoad', NO_ANSWER, report),
        ],
      },
    },
    deciding: {
      description: 'Sends the next file, if one is waiting.',
      always: [
        when(hasFileToSend, 'uploading', 'A file is waiting'),
        when(hasAllDocuments, 'complete', 'None is needed'),
        otherwise('choosing', 'Some are missing'),
      ],
    },
    choosing: {
      description: 'Lists what was sent, and takes files for what is missing.',
      on: {
        ...withTheList,
        GIVE_PASSWORD: {
          target: 'checkingPassword',
          actions: chooseFile,
          description: 'Gives a PDF’s password',
        },
        RESEND: { target: 'deciding', actions: sendAgain, description: 'Tries a file again' },
        LEAVE_OUT: { target: 'deciding', actions: leaveOut, description: 'Gives up on a file' },
      },
    },
    preparing: {
      description: 'The files are checked, and photos shrunk.',
      tags: ['busy', 'preparing'],
      invoke: {
        ...calling('prepareFile'),
        input: ({ context }) => context.outbox.flatMap(({ raw }) => raw ?? []),
        onDone: otherwise('deciding', 'Each is ready, or cannot be used', keepPrepared),
      },
    },
    uploading: {
      description: 'The server stores one file, and tries to open it.',
      ...whileUploading('#documents.choosing', markUnsent),
      invoke: {
        ...calling('uploadDocument'),
        input: ({ context }) => {
          const next = nextToSend(context);
          if (!next?.file) throw new Error('There is no file to send');
          return { token: context.documentsToken, kind: next.kind, file: next.file };
        },
        onDone: [
          when('isOk', 'deciding', 'Stored', keepUploaded),
          whenLinkExpired,
          when('isRefused', 'deciding', 'The file is refused', noteRefused),
          otherwise('choosing', NO_ANSWER, [...report, markUnsent]),
        ],
      },
    },
    checkingPassword: {
      description: 'The server tries the password on the file.',
      tags: ['busy'],
      invoke: {
        ...calling('givePassword'),
        input: ({ context, event }) => ({
          ...chosenFile(context),
          password: expectEvent(event, 'GIVE_PASSWORD').password,
        }),
        onDone: [
          when('isOk', 'deciding', 'It opens', [
            keepDocuments,
            forgetProblem,
            say('success', 'That password opens the file. Thank you.'),
          ]),
          when(isWrongPassword, 'deciding', 'Wrong password', keepProblem),
          otherwise('deciding', NO_ANSWER, report),
        ],
      },
    },
    takingBack: {
      description: 'The server deletes the file.',
      tags: ['busy'],
      invoke: {
        ...calling('takeBack'),
        input: ({ context }) => chosenFile(context),
        onDone: [
          when('isOk', 'deciding', 'Deleted', [keepDocuments, say('success', 'That file is taken back.')]),
          when('isRefused', 'loading', 'It is gone, or is being checked', report),
          otherwise('deciding', NO_ANSWER, report),
        ],
      },
    },
    complete: {
      description: 'Every document has been received, or the application is decided.',
      on: withTheList,
    },
    linkExpired: { description: 'Says that signing in gives a new link.', on: { OPEN } },
    couldNotLoad: {
      description: 'The list did not arrive.',
      on: { OPEN, RETRY: { target: 'loading', description: 'Tries again' } },
    },
  },
});

import { assertEvent, assign } from 'xstate';
import { stillNeeded } from '../../../domain/stages.ts';
import { calling, problemOf, replyTo, waiting } from '../../calls.ts';
import { uploading } from '../../files.ts';
import { say, whenNoAnswer } from '../../form-step.ts';
import { changing, findOutFirst, whenUnanswered } from '../../unanswered.ts';
import { tokenOf, type OwnFile } from '../calls.ts';
import { chart, implement, page, type Now } from '../chart.ts';
import type { LoanContext, Outgoing } from '../context.ts';
import { nextToSend, unreadableFiles } from '../progress.ts';
import { checksForNews, fetchSubmitted } from './status.ts';

export const forDocuments = implement({
  guards: {
    hasFileToSend: ({ context }) => nextToSend(context) !== undefined,
    hasAllDocuments: ({ context }) =>
      context.documents !== null &&
      [...stillNeeded(context.documents), ...context.outbox, ...unreadableFiles(context)].length === 0,
    shouldReadMessage: ({ context }) =>
      context.session !== null && context.hasAddedCalls && !nextToSend(context),
    isWrongPassword: ({ event }) => Boolean(problemOf(event)?.errors?.password),
  },
  actions: {
    rememberDocuments: assign(({ context, event }) => {
      const documents = replyTo(event, 'fetchDocuments', 'givePassword', 'takeBack');
      // The link may be another application's.
      const own = context.outbox.filter(({ reference }) => reference === documents.reference);
      return { documents, outbox: own.map((one) => ({ ...one, wasTried: false })) };
    }),
    rememberStanding: assign(({ event }) => ({ submitted: replyTo(event, 'fetchSubmitted') })),
    forgetStanding: assign({ submitted: null }),
    // A new pick replaces what was refused for that kind, and an earlier try of the same file.
    addToOutbox: assign(({ context: { outbox, documents }, event }) => {
      assertEvent(event, 'UPLOAD');
      const { kind, files } = event;
      const isReplaced = (one: Outgoing): boolean =>
        one.kind === kind && (!one.file || files.some(({ name }) => name === one.name));
      const added = files.map((raw) => ({
        kind,
        name: raw.name,
        raw,
        reference: documents?.reference ?? '',
      }));
      return { outbox: [...outbox.filter((one) => !isReplaced(one)), ...added], problem: null };
    }),
    rememberPrepared: assign(({ context: { outbox }, event }) => {
      const [picked, prepared] = [outbox.filter(({ raw }) => raw), replyTo(event, 'prepareFile')];
      return { outbox: outbox.map((one) => ({ ...one, raw: undefined, ...prepared[picked.indexOf(one)] })) };
    }),
    rememberUploaded: assign(({ context, event }) => {
      const { id, removal_key: removalKey, problem: _, ...documents } = replyTo(event, 'uploadDocument');
      const sent = nextToSend(context);
      return {
        documents,
        outbox: context.outbox.filter((one) => one !== sent),
        sentFiles: {
          ...context.sentFiles,
          ...(sent && id && removalKey && { [id]: { name: sent.name, removalKey } }),
        },
      };
    }),
    markRefused: assign(({ context, event }) => ({
      outbox: context.outbox.map((one) =>
        one === nextToSend(context)
          ? { ...one, file: undefined, wasTried: false, advice: problemOf(event)?.toast.message }
          : one,
      ),
    })),
    markTried: assign(({ context }) => ({
      outbox: context.outbox.map((one) => ({ ...one, wasTried: one === nextToSend(context) })),
    })),
    holdOutboxIfUnanswered: assign(({ context: { outbox, unanswered } }) => ({
      outbox: outbox.map((one) => (unanswered ? { ...one, isUnsent: Boolean(one.file) } : one)),
    })),
    sendAgain: assign(({ context, event }) => {
      assertEvent(event, 'RESEND');
      return {
        outbox: context.outbox.map((one) => (one.kind === event.kind ? { ...one, isUnsent: false } : one)),
      };
    }),
    leaveOut: assign(({ context, event }) => {
      assertEvent(event, 'LEAVE_OUT');
      return { outbox: context.outbox.filter((one) => one.kind !== event.kind) };
    }),
    chooseFile: assign(({ event }) => {
      assertEvent(event, ['TAKE_BACK', 'GIVE_PASSWORD']);
      return { fileId: event.id, problem: null };
    }),
  },
});

function chosenFile(context: LoanContext): OwnFile {
  const id = context.fileId ?? '';
  return { ...tokenOf(context), id, removalKey: context.sentFiles[id]?.removalKey };
}

const whenLinkExpired = {
  guard: 'isSignedOut',
  target: 'linkExpired',
  description: 'The link has expired',
} as const;

/** More can be added at any time, so these hold whether or not anything is missing. */
const withTheList = {
  UPLOAD: { target: 'preparing', actions: 'addToOutbox', description: 'Picks files' },
  TAKE_BACK: { target: 'takingBack', actions: 'chooseFile', description: 'Presses “Take back”' },
} as const;

const withTheFiles = {
  ...withTheList,
  GIVE_PASSWORD: { target: 'checkingPassword', actions: 'chooseFile', description: 'Gives a PDF’s password' },
  RESEND: { target: 'deciding', actions: 'sendAgain', description: 'Presses “Try again”' },
  LEAVE_OUT: { target: 'deciding', actions: 'leaveOut', description: 'Presses “Leave it out”' },
} as const;

const fetchDocuments = {
  ...calling('fetchDocuments'),
  input: ({ context }: Now) => ({ token: context.documentsToken }),
} as const;

const whenListed = {
  guard: 'isOk',
  target: 'refreshing.listed',
  actions: 'rememberDocuments',
  description: 'The list arrives',
} as const;

const carryOn = { target: '#documents.deciding' } as const;

export const documents = chart.extend(forDocuments).createStateConfig({
  ...page('documents', 'Documents'),
  description: 'Takes the remaining documents after submitting. Its link is all that it needs.',
  initial: 'loading',
  states: {
    loading: {
      description: 'The server says what it has, and what is missing.',
      ...waiting,
      always: findOutFirst,
      invoke: {
        ...fetchDocuments,
        onDone: [whenListed, whenLinkExpired, whenNoAnswer('couldNotLoad')],
      },
    },
    refreshing: {
      description: 'The server is asked for news, while the page stays in use.',
      tags: ['typing'],
      on: withTheFiles,
      initial: 'list',
      states: {
        list: {
          description: 'The server says whether the lender wants more.',
          invoke: {
            ...fetchDocuments,
            onDone: [
              { ...whenListed, target: 'listed' },
              { ...whenLinkExpired, target: '#documents.linkExpired' },
              { ...carryOn, description: 'No answer, so the list stands' },
            ],
          },
        },
        listed: {
          description: 'The list has come, and the stage may have changed with it.',
          always: [
            { guard: 'shouldReadMessage', target: 'message', description: 'Is signed in' },
            { ...carryOn, description: 'Has only the link, or a file is waiting' },
          ],
        },
        message: {
          description: 'The server sends the stage and the lender’s message.',
          invoke: {
            ...fetchSubmitted,
            onDone: [
              {
                ...carryOn,
                guard: 'isOk',
                actions: 'rememberStanding',
                description: 'The stage and the message arrive',
              },
              {
                ...carryOn,
                guard: 'isSignedOut',
                actions: 'forgetStanding',
                description: 'The sign-in has expired, and the link is enough',
              },
              { ...carryOn, description: 'No answer, so the page does without' },
            ],
          },
        },
      },
    },
    deciding: {
      description: 'Sends the next file, if one is waiting.',
      always: [
        { guard: 'hasFileToSend', target: 'uploading', description: 'A file is waiting' },
        { guard: 'hasAllDocuments', target: 'complete', description: 'None is needed' },
        { target: 'choosing', description: 'Some are missing' },
      ],
    },
    choosing: {
      description: 'Lists what was sent, and takes files for what is missing.',
      on: { ...withTheFiles, ...checksForNews.on },
      after: checksForNews.after,
    },
    preparing: {
      description: 'The files are checked, and photos shrunk.',
      ...waiting,
      tags: ['busy', 'preparing'],
      invoke: {
        ...calling('prepareFile'),
        input: ({ context }) => context.outbox.flatMap(({ raw }) => raw ?? []),
        onDone: {
          target: 'deciding',
          actions: 'rememberPrepared',
          description: 'Each is ready, or cannot be used',
        },
      },
    },
    uploading: {
      description: 'The server stores one file, and tries to open it.',
      ...uploading('#findingOut'),
      entry: [changing.entry, 'markTried'],
      exit: [changing.exit, 'holdOutboxIfUnanswered'],
      invoke: {
        ...calling('uploadDocument'),
        input: ({ context }) => {
          const next = nextToSend(context);
          if (!next?.file) throw new Error('There is no file to send');
          return { token: context.documentsToken, kind: next.kind, file: next.file };
        },
        onDone: [
          { guard: 'isOk', target: 'refreshing.listed', actions: 'rememberUploaded', description: 'Stored' },
          whenLinkExpired,
          {
            guard: 'isRefused',
            target: 'deciding',
            actions: 'markRefused',
            description: 'The file is refused',
          },
          whenUnanswered,
        ],
      },
    },
    checkingPassword: {
      description: 'The server tries the password on the file.',
      ...changing,
      invoke: {
        ...calling('givePassword'),
        input: ({ context, event }) => {
          assertEvent(event, 'GIVE_PASSWORD');
          return { ...chosenFile(context), password: event.password };
        },
        onDone: [
          {
            guard: 'isOk',
            target: 'refreshing.listed',
            actions: ['rememberDocuments', say('success', 'That password opens the file. Thank you.')],
            description: 'It opens',
          },
          {
            guard: 'isWrongPassword',
            target: 'deciding',
            actions: 'showProblemOnPage',
            description: 'Wrong password',
          },
          whenUnanswered,
        ],
      },
    },
    takingBack: {
      description: 'The server deletes the file.',
      ...changing,
      invoke: {
        ...calling('takeBack'),
        input: ({ context }) => chosenFile(context),
        onDone: [
          {
            guard: 'isOk',
            target: 'refreshing.listed',
            actions: ['rememberDocuments', say('success', 'That file is taken back.')],
            description: 'Deleted',
          },
          {
            guard: 'isRefused',
            target: 'loading',
            actions: 'toastProblem',
            description: 'It is gone, or is being checked',
          },
          whenUnanswered,
        ],
      },
    },
    complete: {
      description: 'Every document has been received, or the application is decided.',
      on: { ...withTheList, ...checksForNews.on },
      after: checksForNews.after,
    },
    linkExpired: { description: 'Says that signing in gives a new link.' },
    couldNotLoad: {
      description: 'The list did not arrive.',
      on: { RETRY: { target: 'loading', description: 'Presses “Try again”' } },
    },
  },
});

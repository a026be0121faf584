import { NO_ANSWER } from '../../form-step.ts';
import { uploading } from '../../uploading.ts';
import { chart } from '../chart.ts';
import { expectEvent } from '../events.ts';
import { OPEN, page, report } from './shared.ts';

const whenListed = [
  {
    guard: 'hasAllDocuments',
    target: 'complete',
    actions: 'keepDocuments',
    description: 'Nothing is missing',
  },
  { guard: 'isOk', target: 'choosing', actions: 'keepDocuments', description: 'Some are missing' },
  { guard: 'isSignedOut', target: 'linkExpired', description: 'The link has expired' },
] as const;

export const documents = chart.createStateConfig({
  ...page('documents'),
  description: 'Takes the remaining documents after submitting. Its link is all that it needs.',
  initial: 'loading',
  states: {
    loading: {
      description: 'The server says which documents are missing.',
      tags: ['busy'],
      invoke: {
        id: 'fetchDocuments',
        src: 'fetchDocuments',
        input: ({ context }) => ({ token: context.documentsToken }),
        onDone: [...whenListed, { target: 'couldNotLoad', actions: report, description: NO_ANSWER }],
      },
    },
    choosing: {
      description: 'The applicant picks a file for a missing document.',
      on: { OPEN, UPLOAD: { target: 'uploading', actions: 'noteUpload', description: 'Picks a file' } },
    },
    uploading: {
      description: 'The server stores the file.',
      ...uploading('#documents.choosing'),
      invoke: {
        id: 'uploadDocument',
        src: 'uploadDocument',
        input: ({ context, event }) => {
          const { kind, file } = expectEvent(event, 'UPLOAD');
          return { token: context.documentsToken, kind, file };
        },
        onDone: [
          ...whenListed,
          { target: 'choosing', actions: report, description: 'The file was not taken' },
        ],
      },
    },
    complete: { description: 'Every document has been received.', on: { OPEN } },
    linkExpired: { description: 'Says that signing in gives a new link.', on: { OPEN } },
    couldNotLoad: {
      description: 'The list did not arrive.',
      on: { OPEN, RETRY: { target: 'loading', description: 'Tries again' } },
    },
  },
});

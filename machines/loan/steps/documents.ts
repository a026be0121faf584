import type { Documents } from '../../../domain/contract/submitted.ts';
import { stillNeeded } from '../../../domain/stages.ts';
import { otherwise, when } from '../../actions.ts';
import { calling, type Ended } from '../../calls.ts';
import { PREPARE, whileUploading, withPick } from '../../files.ts';
import { NO_ANSWER, report } from '../../form-step.ts';
import { chart, guard, keep, update } from '../chart.ts';
import type { Sent } from '../events.ts';
import { OPEN, page } from './pages.ts';

const hasAllDocuments = guard(
  'hasAllDocuments',
  (_, { output }: Ended<Documents>) => output.kind === 'ok' && stillNeeded(output.value).length === 0,
);

const keepDocuments = keep((_, documents: Documents) => ({ documents }));
const noteUpload = update((_, { kind }: Sent<'UPLOAD'>) => ({ uploadKind: kind }));
const keepFile = update(({ picks, uploadKind }, event: Ended<File>) => ({
  picks: withPick(picks, uploadKind, event),
}));

const whenListed = [
  when(hasAllDocuments, 'complete', 'None is needed', keepDocuments),
  when('isOk', 'choosing', 'Some are missing', keepDocuments),
  when('isSignedOut', 'linkExpired', 'The link has expired'),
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
        ...calling('fetchDocuments'),
        input: ({ context }) => ({ token: context.documentsToken }),
        onDone: [...whenListed, { target: 'couldNotLoad', actions: report, description: NO_ANSWER }],
      },
    },
    choosing: {
      description: 'The applicant picks a file for a missing document.',
      on: { OPEN, UPLOAD: { target: 'preparing', actions: noteUpload, description: 'Picks one' } },
    },
    preparing: {
      description: 'The file is checked, and a photo shrunk.',
      tags: ['busy', 'preparing'],
      invoke: {
        ...PREPARE,
        onDone: [when('isOk', 'uploading', 'Ready', keepFile), otherwise('choosing', 'Unusable', keepFile)],
      },
    },
    uploading: {
      description: 'The server stores the file.',
      ...whileUploading('#documents.choosing'),
      invoke: {
        ...calling('uploadDocument'),
        input: ({ context: { documentsToken, uploadKind, picks } }) => ({
          token: documentsToken,
          kind: uploadKind,
          file: picks[uploadKind]?.file ?? null,
        }),
        onDone: [...whenListed, otherwise('choosing', 'The file was not taken', report)],
      },
    },
    complete: {
      description: 'Every document has been received, or the application is decided.',
      on: { OPEN },
    },
    linkExpired: { description: 'Says that signing in gives a new link.', on: { OPEN } },
    couldNotLoad: {
      description: 'The list did not arrive.',
      on: { OPEN, RETRY: { target: 'loading', description: 'Tries again' } },
    },
  },
});

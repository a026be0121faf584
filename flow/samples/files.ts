/** Picking a file, in either flow. */
import { FILE_ADVICE } from '../../domain/files.ts';
import type { Outcome } from '../../machines/calls.ts';
import type { Flow, Position, Sample } from '../flow.ts';
import { begin, movesFrom, take } from '../turn.ts';
import { ok } from './outcomes.ts';

export function pdf(name: string): File {
  return new File([`%PDF-1.4\n% ${name}\n%%EOF\n`], `${name}.pdf`, { type: 'application/pdf' });
}

export const NOT_A_DOCUMENT = new File(['Dear Sir'], 'letter.pdf', { type: 'application/pdf' });

export function isPreparing({ state }: Position): boolean {
  return state.includes('.preparing');
}

export function isUsable({ input }: Position): boolean {
  return !(input instanceof File && input.name === NOT_A_DOCUMENT.name);
}

/** `wanted` names the file that the form on screen still lacks. `mayReplace` is for a form that has one. */
export function picks<Context>(
  wanted: (context: Context) => string | undefined,
  mayReplace: (at: Position<Context>) => boolean,
): Record<string, Sample<{ file: File }, Context>> {
  const lacksFile = (at: Position<Context>): boolean => !isPreparing(at) && wanted(at.context) !== undefined;
  const data = ({ context }: Position<Context>): { file: File } => ({
    file: pdf(wanted(context) ?? 'another'),
  });
  return {
    document: { label: 'Pick a file', isUsual: true, when: lacksFile, data },
    wrong: {
      label: 'Pick a file that is no document',
      when: (at) => lacksFile(at) || (!isPreparing(at) && mayReplace(at)),
      data: () => ({ file: NOT_A_DOCUMENT }),
    },
    instead: { label: 'Pick another file at once', when: isPreparing, data },
  };
}

export const prepareFile: Record<string, Sample<Outcome<File>, unknown, File>> = {
  ready: {
    label: 'The file is ready',
    isUsual: true,
    status: null,
    when: isUsable,
    data: ({ input }) => ok(input),
  },
  refused: {
    label: 'The file is not a PNG, JPG or PDF',
    status: null,
    when: (at) => !isUsable(at),
    data: () => ({ kind: 'refused', toast: { tone: 'warning', message: FILE_ADVICE.unknown } }),
  },
};

/** Replays and links may go straight to sending a form. This puts in the moves that edit it and pick its file. */
export function withFileMoves(flow: Flow, ids: string[], from = begin(flow)): string[] {
  const [wanted = '', ...rest] = ids;
  const sendsFile = /^((SAVE_\w+|REQUEST|uploadDocument)\.\w+|after\.slowUpload)$/.test(wanted);
  const types = /^(SAVE_\w+|CORRECT|CALCULATE|INVALID|PICK_FILE)\./.test(wanted);
  const choices = [
    wanted,
    ...(sendsFile ? ['PICK_FILE.document', 'prepareFile.ready'] : []),
    ...(types ? ['EDIT.begin'] : []),
  ];
  const moves = movesFrom(flow, from);
  const [move] = choices.flatMap((choice) => moves.filter(({ id }) => id === choice));
  if (!move) return ids;
  return [move.id, ...withFileMoves(flow, move.id === wanted ? rest : ids, take(flow, from, move).snapshot)];
}

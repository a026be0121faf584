/** The transitions that follow from the order of the steps. */
import type { Saved } from '../../../domain/contract/application.ts';
import { applies, furthestStep, placeOf } from '../../../domain/loan/progress.ts';
import { ONLY_WHEN, STEPS, type Step, type StepId } from '../../../domain/loan/steps.ts';
import { otherwise, when, type Action, type Guard } from '../../actions.ts';
import type { Ended } from '../../calls.ts';
import { guard, keep } from '../chart.ts';
import { amend, withDetails, type LoanContext } from '../context.ts';
import { firstEdited } from '../progress.ts';
import { isSignedIn } from './shared.ts';

interface Way<Event> {
  guard?: 'isOk' | Guard<LoanContext, Event>;
  target: string;
  actions?: readonly Action<LoanContext, Event>[];
  description: string;
}

/** The conditional steps that come first among these, and then the one that everybody gets. */
function nearest(steps: readonly Step[]): [conditional: Step[], sure: Step | undefined] {
  const sure = steps.findIndex(({ id }) => !ONLY_WHEN[id]);
  return [steps.slice(0, sure < 0 ? undefined : sure), steps[sure]];
}

export function backFrom(from: StepId | 'preview'): Way<unknown>[] {
  const [conditional, sure] = nearest(STEPS.slice(0, placeOf(from)).reverse());
  const ways = conditional.map(({ id, title }) => {
    const isTheirs = guard(`applies(${id})`, ({ application }) => applies(id, application));
    return when(isTheirs, `#${id}`, `Goes back, and needs ${title.toLowerCase()}`);
  });
  if (sure) return [...ways, otherwise(`#${sure.id}`, 'Goes back')];
  return [when(isSignedIn, '#review', 'Goes back'), otherwise('#start', 'Goes back, having come by a link')];
}

function afterSave(context: LoanContext, { revision, details }: Saved): LoanContext {
  const { pending, edited, returnTo, hasAddedCalls } = context;
  // The base API keeps an answer that two steps share twice, so the other step must be sent again.
  const stillToSend = hasAddedCalls ? [] : STEPS.filter(({ id }) => id in pending).map(({ id }) => id);
  return {
    ...context,
    ...(details ? withDetails(context, details) : amend(context, { ...pending, revision: revision ?? null })),
    requestedLoan: returnTo === 'employment' ? null : context.requestedLoan,
    edited: [...edited, ...stillToSend].filter((page) => page !== returnTo),
    pending: {},
    isApplyingAgain: false,
  };
}

/** A guard runs before the save is kept, so it is asked about the context as that will leave it. */
function onceSaved(name: string, holds: (after: LoanContext) => boolean): Guard<LoanContext, Ended<Saved>> {
  return guard(
    name,
    (context, { output }: Ended<Saved>) => output.kind === 'ok' && holds(afterSave(context, output.value)),
  );
}

const isSavedFromPreview = onceSaved(
  'isSavedFromPreview',
  (after) =>
    after.isChangingFromPreview && furthestStep(after.application) === 'preview' && !firstEdited(after),
);

export const keepSaved = keep(afterSave);

type Onward = Way<Ended<Saved>>;

export function onwardFrom(from: StepId, description: string, actions: Onward['actions']): Onward[] {
  const later = STEPS.slice(placeOf(from) + 1);
  const [conditional, sure] = nearest(later);
  const back = when(isSavedFromPreview, '#preview', 'Saved, after a change from the preview', actions);
  const ways = conditional.map(({ id, title }) => {
    const isNeeded = onceSaved(`isSavedAndNeeds(${id})`, ({ application }) => applies(id, application));
    return when(isNeeded, `#${id}`, `${description}, and needs ${title.toLowerCase()}`, actions);
  });
  const last = when('isOk', `#${sure?.id ?? 'preview'}`, description, actions);
  return later.length > 0 ? [back, ...ways, last] : [last];
}

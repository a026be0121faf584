/** The transitions that follow from the order of the steps. */
import { assign, enqueueActions } from 'xstate';
import {
  afterSaving,
  applies,
  FORM_STEPS,
  furthestStep,
  placeOf,
  stepsFor,
} from '../../../domain/loan/progress.ts';
import { ONLY_WHEN, STEPS, type Step, type StepId } from '../../../domain/loan/steps.ts';
import { replyTo, succeeded } from '../../calls.ts';
import { findOutFirst } from '../../unanswered.ts';
import { saveCall } from '../calls.ts';
import { implement, type Now } from '../chart.ts';
import { amend, savedAnswers, withDetails, type Application, type LoanContext } from '../context.ts';
import { firstEdited } from '../progress.ts';

const SAVES = ['acceptOffer', ...FORM_STEPS.map(({ id }) => saveCall(id))] as const;

/** What saving the page on show changes. */
export function changesBySaving({ destination, application, answers }: LoanContext): Partial<Application> {
  const step = FORM_STEPS.find(({ id }) => id === destination);
  if (!step) return { accepted: application.quote };
  const after = afterSaving(application, step.id, answers);
  // Any earlier answer may bear on the offer, so it is fetched again. Its figures go as an accepted one would.
  const { accepted: quote } = afterSaving({ ...application, accepted: application.quote }, step.id, answers);
  const offer = { ceiling: null, ...(!quote && { quote, wantedAmount: null }) };
  return { ...after, ...(placeOf(step.id) < placeOf('offer') && offer) };
}

/** The context as the reply leaves it. A guard runs before the reply is taken in, so it asks here too. */
function afterSave({ context, event }: Now): LoanContext {
  const { revision = null, details } = replyTo(event, ...SAVES);
  const { edited, destination, hasAddedCalls } = context;
  const changes = changesBySaving(context);
  // The base API keeps an answer that two steps share twice, so the other step must be sent again.
  const stillToSend = hasAddedCalls ? [] : STEPS.filter(({ id }) => id in changes).map(({ id }) => id);
  return {
    ...context,
    ...(details ? withDetails(context, details) : amend(context, { ...changes, revision })),
    requestedLoan: destination === 'employment' ? null : context.requestedLoan,
    edited: [...edited, ...stillToSend].filter((page) => page !== destination),
    answers: {},
    doubts: {},
    isApplyingAgain: false,
  };
}

export const forOrder = implement({
  guards: {
    applies: ({ context }, step: StepId) => applies(step, context.application),
    isSavedAndNeeds: (now, step: StepId) => succeeded(now.event) && applies(step, afterSave(now).application),
    isSavedFromPreview(now) {
      if (!succeeded(now.event) || now.context.changingFrom !== 'preview') return false;
      const after = afterSave(now);
      return furthestStep(after.application) === 'preview' && !firstEdited(after);
    },
  },
  actions: {
    rememberSave: enqueueActions((now) => {
      const after = afterSave(now);
      now.enqueue.assign(after);
      now.enqueue.emit(savedAnswers(after));
    }),
    aimOneStepBack: assign(({ context: { destination, application } }) => {
      const earlier = stepsFor(application).filter(({ id }) => placeOf(id) < placeOf(destination));
      return { destination: earlier.pop()?.id ?? 'startDetails' };
    }),
  },
});

/** The conditional steps that come first among these, and then the one that everybody gets. */
function nearest(steps: readonly Step[]): [conditional: Step[], sure: Step | undefined] {
  const sure = steps.findIndex(({ id }) => !ONLY_WHEN[id]);
  return [steps.slice(0, sure < 0 ? undefined : sure), steps[sure]];
}

interface Branch<Guard> {
  guard?: Guard;
  target: string;
  description: string;
}

type Back = Branch<'hasUnanswered' | 'holdsToken' | { type: 'applies'; params: StepId }> & {
  actions?: 'aimOneStepBack';
};

export function backFrom(from: StepId | 'preview'): Back[] {
  const [conditional, sure] = nearest(STEPS.slice(0, placeOf(from)).reverse());
  const ways: Back[] = [
    { ...findOutFirst, actions: 'aimOneStepBack' },
    ...conditional.map(({ id, title }): Back => ({
      guard: { type: 'applies', params: id },
      target: `#${id}`,
      description: `Goes back, and needs ${title.toLowerCase()}`,
    })),
  ];
  if (sure) return [...ways, { target: `#${sure.id}`, description: 'Presses “Back”' }];
  return [
    ...ways,
    { guard: 'holdsToken', target: '#startDetails', description: 'Presses “Back”' },
    { target: '#start', description: 'Presses “Back”, having come by a link' },
  ];
}

type Onward = Branch<'isOk' | 'isSavedFromPreview' | { type: 'isSavedAndNeeds'; params: StepId }>;

export function onwardFrom<const Actions>(
  from: StepId,
  description: string,
  actions: Actions,
): (Onward & { actions: Actions })[] {
  const later = STEPS.slice(placeOf(from) + 1);
  const [conditional, sure] = nearest(later);
  const back: Onward = {
    guard: 'isSavedFromPreview',
    target: '#preview',
    description: 'Saved, after a change from “Check and submit”',
  };
  const ways = conditional.map(({ id, title }): Onward => ({
    guard: { type: 'isSavedAndNeeds', params: id },
    target: `#${id}`,
    description: `${description}, and needs ${title.toLowerCase()}`,
  }));
  const last: Onward = { guard: 'isOk', target: `#${sure?.id ?? 'preview'}`, description };
  return [...(later.length > 0 ? [back] : []), ...ways, last].map((way) => ({ ...way, actions }));
}

import * as v from 'valibot';
import { assign } from 'xstate';
import { ruleOf } from '../../../domain/form.ts';
import { startFields } from '../../../domain/loan/start.ts';
import { calling, replyTo } from '../../calls.ts';
import { doubting, whenDoubtful } from '../../doubts.ts';
import { INVALID, say, whenNotAccepted } from '../../form-step.ts';
import { changing } from '../../unanswered.ts';
import { tokenOf } from '../calls.ts';
import { chart, implement, page, whenSignedOut } from '../chart.ts';
import { withApplicant } from '../context.ts';
import { FIRST_STEP } from '../progress.ts';
import {
  conflict,
  DISCARD,
  EDIT,
  forSaving,
  savingFormStates,
  sideChosenBy,
  whenInConflict,
} from '../steps/saving.ts';
import { forForgetting, START_AGAIN } from './forgetting.ts';

const startRule = ruleOf(startFields);

export const forStartDetails = implement({
  guards: {
    isUnchanged: ({ context }) => !context.needsDetails && !context.edited.includes('startDetails'),
  },
  actions: {
    rememberCorrection: assign(({ context, event }) => {
      const { applicant = context.answers } = replyTo(event, 'correctAccount');
      return { ...withApplicant(context, applicant), answers: {}, needsDetails: false };
    }),
    carryOn: assign(({ context }) => ({ destination: context.changingFrom ?? FIRST_STEP })),
  },
});

export const startDetails = chart
  .extend(forStartDetails)
  .extend(forSaving)
  .extend(forForgetting)
  .createStateConfig({
    ...page('startDetails', 'Check your details'),
    description: 'Shows a signed-in applicant their start details, to check or correct.',
    initial: 'deciding',
    states: {
      deciding: {
        description: 'Decides whether the details can still be corrected.',
        always: [
          { guard: 'hasAddedCalls', target: 'form', description: 'They can be corrected' },
          { target: 'readOnly', description: 'They are fixed' },
        ],
      },
      form: {
        description: 'The start form, filled in.',
        initial: 'editing',
        states: { ...savingFormStates, doubting },
        on: {
          INVALID,
          START_AGAIN,
          EDIT,
          DISCARD,
          CORRECT: [
            {
              guard: 'isUnchanged',
              target: '#routing',
              actions: 'carryOn',
              description: 'Presses “Continue” with nothing changed',
            },
            whenDoubtful('.doubting'),
            { target: 'saving', actions: 'holdAnswers', description: 'Presses “Continue” with a correction' },
          ],
        },
      },
      saving: {
        description: 'The server saves the correction.',
        ...changing,
        invoke: {
          ...calling('correctAccount'),
          input: ({ context, event }) => ({
            ...tokenOf(context),
            answers: v.parse(startRule, context.answers),
            saved: context.applicant,
            keep: sideChosenBy(event),
            withConsent: context.needsDetails,
          }),
          onDone: [
            {
              guard: 'isOk',
              target: '#routing',
              actions: [
                'rememberCorrection',
                'forgetEdits',
                say('success', 'Your details are saved.'),
                'carryOn',
              ],
              description: 'Saved',
            },
            whenInConflict,
            whenSignedOut('form'),
            {
              guard: 'isUnsupported',
              target: 'readOnly',
              actions: 'stopUsingOptionalCalls',
              description: 'This server takes no corrections',
            },
            ...whenNotAccepted,
          ],
        },
      },
      conflict: conflict('saving'),
      readOnly: {
        description: 'The start details are shown, and cannot be changed here.',
        entry: 'forgetEdits',
        on: {
          START_AGAIN,
          CONTINUE: { target: '#routing', actions: 'carryOn', description: 'Presses “Continue”' },
        },
      },
    },
  });

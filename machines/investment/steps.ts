import { assertEvent } from 'xstate';
import { formStates, NO_ANSWER } from '../form-step.ts';
import { uploading } from '../uploading.ts';
import { chart } from './chart.ts';
import { ROUTES } from './context.ts';

const OPEN = { target: '#routing', actions: 'readAddress', description: 'Opens another address' } as const;
const INVALID = {
  target: '.invalid',
  actions: 'warnInvalid',
  description: 'Continues with answers missing or wrong',
} as const;
const BACK = { target: '#details', description: 'Goes back' } as const;

export const arriving = chart.createStateConfig({
  description: 'The page is loading, and its address has not been read yet.',
  on: { OPEN },
});

export const routing = chart.createStateConfig({
  id: 'routing',
  description: 'Decides which page the investor may see.',
  always: [
    { guard: 'wasSent', target: '#done.sent', description: 'The request was sent' },
    { guard: 'wasNotSent', target: '#done.notSent', description: 'The request could not be sent' },
    { guard: { type: 'mayShow', params: 'account' }, target: '#account', description: 'The account form' },
    { guard: { type: 'mayShow', params: 'summary' }, target: '#summary', description: 'The summary' },
    { target: '#details', description: 'The first form' },
  ],
});

export const details = chart.createStateConfig({
  id: 'details',
  meta: { route: ROUTES.details },
  description: 'Asks what to invest, for how long, and how interest is paid.',
  initial: 'editing',
  states: formStates,
  on: { OPEN, INVALID, CALCULATE: { target: '#summary', actions: 'keepDetails', description: 'Continues' } },
});

export const summary = chart.createStateConfig({
  id: 'summary',
  meta: { route: ROUTES.summary },
  description: 'Shows the interest, the tax and the payout dates.',
  on: { OPEN, BACK, CONTINUE: { target: '#account', description: 'Continues' } },
});

export const account = chart.createStateConfig({
  id: 'account',
  meta: { route: ROUTES.account },
  description: 'Asks who the investor is, for a bank account and for an ID.',
  initial: 'form',
  states: {
    form: {
      description: 'The account form.',
      initial: 'editing',
      states: formStates,
      on: { OPEN, INVALID, BACK, REQUEST: { target: 'saving', description: 'Continues' } },
    },
    saving: {
      description: 'The server saves the request and the ID.',
      ...uploading('#account.form'),
      invoke: {
        id: 'requestInvestment',
        src: 'requestInvestment',
        input: ({ context, event }) => {
          assertEvent(event, 'REQUEST');
          return { details: context.details, investor: event.investor, file: event.file };
        },
        onDone: [
          { guard: 'isOk', target: '#done.sent', actions: 'keepReference', description: 'Saved' },
          {
            guard: 'isUnsupported',
            target: '#done.notSent',
            actions: 'noteNotSent',
            description: 'This server takes no requests',
          },
          {
            guard: 'areDetailsRefused',
            target: '#details.invalid',
            actions: 'report',
            description: 'The server refuses the first form',
          },
          {
            guard: 'isRefused',
            target: 'form.invalid',
            actions: 'report',
            description: 'The server refuses the answers',
          },
          { target: 'form.editing', actions: 'report', description: NO_ANSWER },
        ],
      },
    },
  },
});

export const done = chart.createStateConfig({
  id: 'done',
  meta: { route: ROUTES.done },
  description: 'Says what happens next.',
  initial: 'sent',
  states: {
    sent: { description: 'All done: an advisor will be in touch.' },
    notSent: { description: 'Says that the details were not sent, and how to reach an advisor.' },
  },
  on: { OPEN },
});

import { chart } from '../chart.ts';
import { OPEN } from './shared.ts';

export const arriving = chart.createStateConfig({
  description: 'The page is loading, and its address has not been read yet.',
  on: { OPEN },
});

export const routing = chart.createStateConfig({
  id: 'routing',
  description: 'Decides which page the applicant may see: the one asked for, or the furthest allowed.',
  always: [
    { guard: { type: 'wants', params: 'entry' }, target: '#entry', description: 'The entry form' },
    {
      guard: { type: 'wants', params: 'documents' },
      target: '#documents',
      description: 'The documents link',
    },
    { guard: { type: 'wants', params: 'verify' }, target: '#signIn.code', description: 'The emailed link' },
    { guard: 'hasReceipt', target: '#start.form.receipt', description: 'Has just submitted' },
    { guard: 'isVisitor', target: '#start', description: 'Not signed in' },
    {
      guard: { type: 'wants', params: 'review' },
      target: '#review',
      description: 'Back to the start details',
    },
    { guard: 'isNotOpenYet', target: '#opening', description: 'The application is not loaded yet' },
    {
      guard: { type: 'mayShow', params: 'preview' },
      target: '#preview',
      description: 'As far as the preview',
    },
    {
      guard: { type: 'mayShow', params: 'account' },
      target: '#account',
      description: 'As far as the account',
    },
    { guard: { type: 'mayShow', params: 'offer' }, target: '#offer', description: 'As far as the offer' },
    {
      guard: { type: 'mayShow', params: 'employment' },
      target: '#employment',
      description: 'As far as employment',
    },
    { target: '#personal', description: 'As far as personal details' },
  ],
});

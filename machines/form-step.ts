/** What a form step looks like in either chart. */

export const formStates = {
  editing: { description: 'The form is being filled in.' },
  invalid: { description: 'The form shows what must be corrected.' },
} as const;

export const NO_ANSWER = 'No answer from the server';
